import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Access, SCOPES } from "../access/mod.ts";
import { ROOT_FOLDER } from "../assets.ts";
import { type DatabaseLocation, IN_MEMORY } from "../storage/mod.ts";
import { messageOf } from "./terminal.ts";

/** What a binary embeds is out of curl's reach, so there it is copied out. */
function examplePath(): string {
  const path = join(ROOT_FOLDER, "fixtures", "example.eml");
  if (!Deno.build.standalone) return path;
  const copy = join(Deno.makeTempDirSync({ prefix: "emlscope-" }), "example.eml");
  Deno.writeFileSync(copy, Deno.readFileSync(path));
  return copy;
}

/** On an empty embedded database, creates a key with every scope. Returns the lines that tell how to use it. */
export async function offerFirstKey(
  access: Access,
  { database, origin, isTerminal }: { database: DatabaseLocation; origin: string; isTerminal: boolean },
): Promise<string[]> {
  if (database.kind !== "embedded") return [];
  const issued = await access.keys.createFirst({ name: "first key", scopes: SCOPES });
  if (issued === null) return [];
  if (isTerminal) {
    return welcome(`Your first API key, shown only once: ${issued.token}`, curlLine(origin, issued.token));
  }
  // Output that is not a terminal usually ends up in a log.
  const path = await saveToken(issued.token, database.path).catch((error) => {
    throw new Error(`Cannot save the first key: ${messageOf(error)}. Make another with "keys create".`);
  });
  return welcome(`Your first API key is in ${path}`, curlLine(origin, `$(cat ${shellQuote(path)})`));
}

function welcome(whereabouts: string, command: string): string[] {
  return ["", whereabouts, "Try it from another terminal:", "", `  ${command}`, ""];
}

async function saveToken(token: string, databasePath: string): Promise<string> {
  const path = databasePath === IN_MEMORY ? join(await Deno.makeTempDir(), "first-key") : `${databasePath}.first-key`;
  // Writing over an older file would keep its mode, or follow it if it is a link.
  await rm(path, { force: true });
  await Deno.writeTextFile(path, `${token}\n`, { createNew: true, mode: 0o600 });
  return path;
}

function curlLine(origin: string, bearer: string): string {
  const url = new URL("/v1/eml/analyze?lang=en", origin);
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  if (url.hostname === "[::]") url.hostname = "[::1]";
  // The line calls this machine by its address, which a certificate seldom names.
  const flags = url.protocol === "https:" ? "-sS --insecure" : "-sS";
  return `curl ${flags} ${shellQuote(url.href)} -H "Authorization: Bearer ${bearer}" ` +
    `-H "Content-Type: message/rfc822" --data-binary ${shellQuote(`@${examplePath()}`)}`;
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
