import { hash } from "node:crypto";

const MAX_KEY_LENGTH = 8192;

/** V8 hashes a very long string by its length alone, which would make a map of them quadratic. */
export function mapKey(text: string): string {
  return text.length > MAX_KEY_LENGTH ? hash("sha256", text) : text;
}
