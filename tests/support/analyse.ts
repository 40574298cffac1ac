import { analyze, loadConditions, loadDecoder } from "../../analysis/mod.ts";
import { readDecoderFile } from "../../workers/decoder_file.ts";
import { readModelFile } from "../../workers/model_file.ts";
import { mail, OPTIONS, toBytes } from "./mail.ts";

await loadDecoder(await readDecoderFile());
await loadConditions();
export const TABLES = { model: readModelFile() };

/** Analyses text, bytes, or the message that `mail()` builds from a description. */
export function analyse(message, options = {}) {
  const isBuilt = typeof message === "string" || message instanceof Uint8Array;
  return analyze(toBytes(isBuilt ? message : mail(message)), { ...OPTIONS, ...options }, TABLES);
}

export function signalIds(message, options) {
  return analyse(message, options).verdict.signals.map(({ id }) => id);
}
