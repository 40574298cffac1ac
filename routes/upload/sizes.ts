import type { Localized } from "../../lang.ts";

const MIB = 1024 * 1024;
export const DEFAULT_FILE_BYTES = 10 * MIB;

/** Holds the largest file in base64, with line breaks. */
export function envelopeBytes(fileBytes: number): number {
  return fileBytes * 1.5;
}

/** By how much room and time grow with the size limit. A lower limit takes none away. */
export function growthFor(fileBytes: number = DEFAULT_FILE_BYTES): number {
  return Math.max(1, fileBytes / DEFAULT_FILE_BYTES);
}

export function explainSizeLimit(fileBytes: number): Localized {
  const file = fileBytes / MIB, envelope = envelopeBytes(fileBytes) / MIB;
  return {
    en: `The upload is too large. A file may be ${file} MiB, and the JSON or form around it ${envelope} MiB.`,
    fr: `L'envoi est trop volumineux. Un fichier peut faire ${file} Mio, et le JSON ou le formulaire qui le contient ${
      String(envelope).replace(".", ",")
    } Mio.`,
  };
}
