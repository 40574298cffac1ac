import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  FRESH_ID,
  kevFile,
  NEW_ID,
  nvdEnvelope,
  nvdItem,
  OLD_ID,
  pocTar,
  startStockedServer,
} from "../support/feed_server.ts";
import { runCommand, tempDatabase } from "../support/process.ts";

const FILES = [
  ["<html>", null, /HTML/],
  [gzipSync(nvdEnvelope([nvdItem(OLD_ID)])), "records", null],
  [
    `\uFEFF${JSON.stringify(nvdItem(NEW_ID).cve)}\r\n{"id":"cut\r\n${JSON.stringify(nvdItem(FRESH_ID))}`,
    "records",
    null,
  ],
  [nvdEnvelope([nvdItem(OLD_ID)]).slice(0, -30), "records", /cut short/],
  [`\uFEFF${kevFile([OLD_ID])}`, "kev", null],
  [`\uFEFFcve,epss,percentile\r\n${OLD_ID},0.1,0.2\r\n`, "epss", null],
  [`cve,epss,percentile\n${OLD_ID},0.1,0.2\nCVE-20`, "epss", /cut short/],
  [gzipSync(pocTar(Array.from({ length: 500 }, (_, index) => `CVE-2020-${1000 + index}`))), "poc", null],
  [pocTar([OLD_ID]).subarray(0, 2048), "poc", /whole tar/],
] as const;

Deno.test("cve import knows files by their content, and goes on after a bad one", async () => {
  await using temp = await tempDatabase();
  const paths = FILES.map((_, index) => join(temp.folder, `file${index}`));
  for (const [index, [content]] of FILES.entries()) {
    await Deno.writeFile(paths[index], typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  const { code, stdout } = await runCommand(["cve", "import", "--json", ...paths], temp.env);
  assert.equal(code, 1);
  for (const [index, [, kind, error]] of FILES.entries()) {
    const result = JSON.parse(stdout)[index];
    assert.equal(result.kind, kind);
    assert.match(result.error ?? "", error ?? /^$/);
  }
  const status = JSON.parse((await runCommand(["cve", "status", "--json"], temp.env)).stdout);
  assert.equal(status.total, 3);
  assert.ok(status.refreshed_at);
});

Deno.test("cve sync names the source that failed, and cve status remembers it", async () => {
  await using temp = await tempDatabase();
  await using server = startStockedServer();
  server.files.delete("/kev");
  const env = { ...server.env, ...temp.env };
  assert.match((await runCommand(["cve", "sync"], { ...env, EMLSCOPE_OFFLINE: "1" })).stderr, /EMLSCOPE_OFFLINE/);
  assert.deepEqual(server.requests, []);
  const { code, stderr } = await runCommand(["cve", "sync"], env);
  assert.equal(code, 1);
  assert.match(stderr, /error: kev: .*404/);
  assert.match((await runCommand(["cve", "status"], env)).stdout, /^CVEs: 3\n[^]*^kev .*404/m);
});
