import type { Localized } from "../../lang.ts";
import { refusal } from "./faults.ts";
import { MAX_POLICY_BYTES } from "./limits.ts";

const TOO_LARGE: Localized = { en: "The policy is larger than 1 MiB.", fr: "La politique dépasse 1 Mio." };
const NOT_UNICODE: Localized = {
  en: "This is not UTF-8 or UTF-16 text. Save the file as UTF-8.",
  fr: "Ce n'est pas du texte UTF-8 ou UTF-16. Enregistrez le fichier en UTF-8.",
};

/** The text without its byte-order mark. A legacy charset is refused, as a wrong guess would misspell names. */
export function decodePolicy(bytes: Uint8Array): string {
  if (bytes.length > MAX_POLICY_BYTES) throw refusal(TOO_LARGE);
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  const unreadable = text.search(/[\0\ufffd]/);
  if (unreadable >= 0) throw refusal(NOT_UNICODE, text.slice(0, unreadable).split(/\r\n?|\n/).length);
  if (new TextEncoder().encode(text).length > MAX_POLICY_BYTES) throw refusal(TOO_LARGE);
  return text;
}

/** YAML 1.2 §5.2: a text starts with a byte-order mark or an ASCII character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}
