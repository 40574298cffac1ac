import { gunzipSync } from "node:zlib";

export function readJsonLines<T>(path: string): T[] {
  const bytes = Deno.readFileSync(path);
  const text = new TextDecoder().decode(path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  return text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
}
