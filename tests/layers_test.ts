import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT_FOLDER } from "../assets.ts";
import { findCycle, type Import, loadedBy, readImports } from "./support/imports.ts";

const MAY_IMPORT: Record<string, string[]> = {
  cli: [
    "campaigns",
    "mailbox",
    "routes",
    "policies",
    "access",
    "lists",
    "cve",
    "workers",
    "analysis",
    "logging",
    "feeds",
    "storage",
  ],
  routes: ["policies", "access", "lists", "cve", "workers", "analysis", "logging", "storage"],
  campaigns: [],
  mailbox: [],
  access: ["logging", "storage"],
  logging: ["storage"],
  cve: ["feeds", "storage"],
  lists: ["feeds", "analysis", "storage"],
  policies: ["access", "analysis", "storage"],
  feeds: ["storage"],
  workers: ["analysis"],
  analysis: [],
  storage: [],
};
const DOORS = ["mod.ts", "mod.js", "contract.ts"];

const IMPORTS = readImports(["main.ts", ...Object.keys(MAY_IMPORT)]);
const OWN_IMPORTS = IMPORTS.filter(({ isPackage }) => !isPackage);

function describe({ from, to }: Import): string {
  return `${from} -> ${to}`;
}

/** Outermost first. */
function foldersOf(path: string): string[] {
  return path.split("/").slice(0, -1).map((_, depth, names) => names.slice(0, depth + 1).join("/"));
}

function hasDoor(folder: string): boolean {
  return /^(?:analysis\/)?[^/]+$/.test(folder) || existsSync(join(ROOT_FOLDER, folder, "mod.ts"));
}

function goesPastDoor({ from, to }: Import): boolean {
  const entered = foldersOf(to).find((folder) => !from.startsWith(`${folder}/`) && hasDoor(folder));
  if (!entered || DOORS.some((door) => to === `${entered}/${door}`)) return false;
  // A contract picks single files of its own folder, since the doors in there would load the engine.
  return !(from.endsWith("/contract.ts") && foldersOf(from)[0] === foldersOf(to)[0]);
}

Deno.test("a top-level folder imports only those below it", () => {
  const strays = OWN_IMPORTS.filter(({ from, to }) => {
    const [source] = foldersOf(from), [target] = foldersOf(to);
    return source && target && source !== target && !MAY_IMPORT[source].includes(target);
  });
  assert.deepEqual(strays.map(describe), []);
});

Deno.test("a folder is entered through its door", () => {
  assert.deepEqual(OWN_IMPORTS.filter(goesPastDoor).map(describe), []);
});

Deno.test("no file imports itself, however indirectly", () => {
  assert.deepEqual(findCycle(OWN_IMPORTS), []);
});

Deno.test("the folders of analysis/ form no cycle", () => {
  const partOf = (path: string) => path.split("/", 2).join("/");
  const between = OWN_IMPORTS.filter(({ from }) => from.startsWith("analysis/"))
    .map(({ from, to }) => ({ from: partOf(from), to: partOf(to) }))
    .filter(({ from, to }) => from !== to);
  assert.deepEqual(findCycle(between), []);
});

Deno.test("the main thread does not load the engine", () => {
  const loaded = loadedBy(["main.ts", "cli/server.ts", "cli/analyze_files.ts", "cli/triage/mod.ts"], IMPORTS);
  assert.ok(loaded.includes("analysis/contract.ts"));
  const engine = /^(?:mailparser|htmlparser2|analysis\/(?:message|html|attachments|signals|observe|verdict)\/)/;
  assert.deepEqual(loaded.filter((name) => engine.test(name)), []);
});

Deno.test("the grouping imports nothing, so that a browser can load it as it is", () => {
  assert.ok(IMPORTS.some(({ to }) => to === "campaigns/mod.js"));
  assert.deepEqual(IMPORTS.filter(({ from }) => /^(?:campaigns|mailbox)\//.test(from)).map(describe), []);
});

Deno.test("a worker does not load zod", () => {
  const loaded = loadedBy(["workers/analysis_worker.ts"], IMPORTS);
  assert.ok(loaded.includes("mailparser"));
  assert.ok(!loaded.includes("zod"));
});
