/** Rebuilds the intent model from `training/` and from folders of honest mail. The same input gives the same file. */
import { join } from "node:path";
import { IntentModel } from "../analysis/language/mod.ts";
import { ROOT_FOLDER } from "../assets.ts";
import { messageOf, printError } from "../cli/terminal.ts";
import { MODEL_FILE } from "../workers/model_file.ts";
import { fit } from "./train/fit.ts";
import { readHonestPassages } from "./train/honest_mail.ts";
import { pack } from "./train/pack.ts";
import { readSentences } from "./train/sentences.ts";

const MAX_FILE_BYTES = 4_000_000;

if (!Deno.args.length) {
  console.error("Usage: deno task train HONEST_DIR…\nEach folder holds .eml files of honest mail, at any depth.");
  Deno.exit(2);
}

try {
  const sentences = readSentences(join(ROOT_FOLDER, "training")), honest = readHonestPassages(Deno.args);
  console.log(`Training on ${sentences.length} sentences and ${honest.length} passages of honest mail`);
  const weights = fit(sentences, honest), file = pack(weights);
  if (file.length > MAX_FILE_BYTES) {
    throw new Error(`The weights take ${file.length} bytes, over ${MAX_FILE_BYTES}. Raise MIN_WEIGHT in pack.ts.`);
  }
  Deno.writeFileSync(MODEL_FILE, file);
  const { digest } = new IntentModel(file.buffer);
  console.log(`Wrote ${MODEL_FILE}: ${weights.features.length} features, ${file.length} bytes, digest ${digest}`);
} catch (error) {
  printError(messageOf(error));
  Deno.exit(1);
}
