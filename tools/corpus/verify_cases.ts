/** Reads published signed messages with their DNS records and expected results. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { parseAllDocuments } from "yaml";
import type { Zone } from "../../tests/support/dns_server.ts";

export interface Case {
  name: string;
  message: Uint8Array<ArrayBuffer>;
  method: "dkim" | "arc";
  expected: string;
}

/** Cases that share their DNS records. */
export interface Group {
  suite: string;
  zone: Zone;
  cases: Case[];
}

interface ArcDocument {
  tests: Record<string, { message: string; cv: string }>;
  "txt-records": Record<string, string>;
}

/** Each file holds DNS lines, a blank line, then a message that verifies. */
export function readStalwart(folder: string): Group[] {
  return (["dkim", "arc"] as const).flatMap((method) =>
    [...Deno.readDirSync(join(folder, method))].map(({ name }) => name).sort().map((name) => {
      const text = Buffer.from(Deno.readFileSync(join(folder, method, name))).toString("latin1");
      const [, records, message] = /^([^]*?)\r?\n\r?\n([^]*)$/.exec(text)!;
      const zone: Zone = new Map(records.split(/\r?\n/).map((line) => line.split(/ (.*)/, 2) as [string, string]));
      const bytes = new Uint8Array(Buffer.from(message, "latin1"));
      return {
        suite: `stalwart-mail-auth/${method}`,
        zone,
        cases: [{ name: `${method}/${name}`, message: bytes, method, expected: "pass" }],
      };
    })
  );
}

export function readArcSuite(path: string): Group[] {
  // The suite repeats a few test names. The last of each is kept, as its own runner does.
  return parseAllDocuments(Deno.readTextFileSync(path), { uniqueKeys: false }).map((parsed) => {
    const document: ArcDocument = parsed.toJS();
    return {
      suite: "arc-test-suite",
      zone: new Map(Object.entries(document["txt-records"])),
      cases: Object.entries(document.tests).map(([name, { message, cv }]) => ({
        name,
        message: new TextEncoder().encode(message),
        method: "arc",
        // It leaves the status blank for a chain that a sealer has already marked as failed (RFC 8617 §5.2).
        expected: cv.trim().toLowerCase() || "fail",
      })),
    };
  });
}
