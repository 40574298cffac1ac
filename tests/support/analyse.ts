import { analyze, loadDecoder } from "../../analysis/mod.ts";
import { readDecoderFile } from "../../workers/decoder_file.ts";
import { mail, OPTIONS, toBytes } from "./mail.ts";

await loadDecoder(await readDecoderFile());

/** Analyses text, bytes, or the message that `mail()` builds from a description. */
export function analyse(message, options = {}) {
  const isBuilt = typeof message === "string" || message instanceof Uint8Array;
  return analyze(toBytes(isBuilt ? message : mail(message)), { ...OPTIONS, ...options });
}

export function signalIds(message, options) {
  return analyse(message, options).verdict.signals.map(({ id }) => id);
}
