/** The reader and its YAML library load at the first use, not when a server starts. */
import type { Policy } from "../../analysis/contract.ts";
import type { Additions } from "./amend.ts";
import { decodePolicy } from "./decode.ts";

/** Readings take turns, so that many at once need no more memory than one. */
let lastReading: Promise<unknown> = Promise.resolve();

/** Reads JSON or YAML, or throws a `PolicyError`. `source` is the text as sent, less its byte-order mark. */
export async function readPolicy(bytes: Uint8Array): Promise<{ policy: Policy; source: string }> {
  const source = decodePolicy(bytes);
  const reading = lastReading.then(async () => (await import("./check.ts")).checkPolicy(source));
  lastReading = reading.then(() => {}, () => {});
  return { policy: await reading, source };
}

/** The text with these entries added. Throws a `PolicyError` when it is faulty, before or after. */
export async function amendPolicy(text: string, add: Additions): Promise<string> {
  const encoder = new TextEncoder(), { policy, source } = await readPolicy(encoder.encode(text));
  const amended = (await import("./amend.ts")).amendSource(source, { policy, add });
  return (await readPolicy(encoder.encode(amended))).source;
}

export async function policyJsonSchema(): Promise<Record<string, unknown>> {
  return (await import("./json_schema.ts")).buildJsonSchema();
}
