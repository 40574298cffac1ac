import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isWholeModel } from "../analysis/contract.ts";
import { ROOT_FOLDER } from "../assets.ts";

export const MODEL_FILE: string = join(ROOT_FOLDER, "model", "intents.bin");

const REMEDY = "Restore it from the release, or rebuild it with `deno task train`.";

/** The intent model's weights, in memory that workers can share where the runtime has it. */
export function readModelFile(path: string = MODEL_FILE): ArrayBufferLike {
  let file: Uint8Array;
  try {
    file = readFileSync(path);
  } catch (cause) {
    const reason = (cause as { code?: string }).code === "ENOENT" ? "is missing" : "cannot be read";
    throw new Error(`The intent model ${path} ${reason}. ${REMEDY}`, { cause });
  }
  if (!isWholeModel(file)) throw new Error(`The intent model ${path} is damaged, or for other intents. ${REMEDY}`);
  const shared = new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(file.length);
  new Uint8Array(shared).set(file);
  return shared;
}
