/**
 * The fixture is a database of format 1 with invented data. It is never regenerated: if a test here fails, users' data
 * would not open either, so write a migration. A new format gets a new file beside it.
 *
 * KV expires rows by the real clock, so the file's call-log rows were stored without their usual expiry.
 */
import assert from "node:assert/strict";
import { createAccess, keyState } from "../../access/mod.ts";
import { type CveQuery, openCves } from "../../cve/mod.ts";
import { openDatabase } from "../../storage/mod.ts";
import { tempDatabase } from "../support/process.ts";

const FIXTURE = new URL("../../fixtures/database/format-1.sqlite3", import.meta.url);
const TOKENS = {
  active: "ems_idnwqb7.b009591bbc2316a4ecc0cf10c61c875fdc4269002f61fb9b8b590d0e0f241c3f",
  child: "ems_0nbiogn.07bd5e7b4c3a61a436a65219fa892270f6f9bdd9255dfb2d68c4f941594d90e9",
  revoked: "ems_zt2d5xb.297d900b60ef6b9d01b5f114e068fd7560355c4b1e740914e4f72b79f1c5d751",
  disabled: "ems_497kbmj.5fde9d5e98fb39efb73971faedcce8effce3009926be427a197b5445c450514a",
};
const [MAILER, ARCHIVER, VIEWER, REJECTED] = [1, 2, 3, 4].map((last) => `CVE-2026-99000${last}`);
const NO_URLS = {
  nvdFeeds: null,
  nvdApi: null,
  cveServices: null,
  cvelist: null,
  kev: null,
  kevMirror: null,
  epss: null,
  poc: null,
};

/** Within the minute in which the file was written. */
const now = () => new Date("2026-12-01T12:00:30Z");

function testCopy(name: string, check: (kv: Deno.Kv) => Promise<void>) {
  Deno.test(`format 1: ${name}`, async () => {
    await using temp = await tempDatabase();
    await Deno.writeFile(temp.env.EMLSCOPE_KV, await Deno.readFile(FIXTURE));
    using kv = await openDatabase({ kind: "embedded", path: temp.env.EMLSCOPE_KV });
    await check(kv);
  });
}

testCopy("keys are admitted or refused as they were, and go on from their counters", async (kv) => {
  const access = createAccess(kv, { now });
  const keys = await access.keys.list("soc");
  assert.deepEqual(keys.map((key) => [key.name, keyState(key, now()), key.scopes, key.expiresAt]), [
    ["active", "active", ["eml:analyze", "cve:read", "keys:manage"], null],
    ["child", "active", ["cve:read"], new Date("2027-01-01T00:00:00Z")],
    ["revoked", "revoked", ["eml:analyze"], null],
  ]);
  assert.deepEqual((await access.accounts.list()).map(({ name }) => name), ["former", "soc"]);
  for (const [token, remaining] of [[TOKENS.active, [7, 97]], [TOKENS.child, [6, 96]]] as const) {
    const admission = await access.admit(token);
    assert(admission.kind === "admitted");
    assert.deepEqual([admission.usage.minute.remaining, admission.usage.day.remaining], remaining);
  }
  assert.deepEqual(await access.admit(TOKENS.revoked), { kind: "refused", reason: "revoked_api_key" });
  assert.deepEqual(await access.admit(TOKENS.disabled), { kind: "refused", reason: "account_disabled" });
  await access.keys.revoke(TOKENS.active);
  assert.deepEqual(await access.admit(TOKENS.child), { kind: "refused", reason: "revoked_api_key" });
});

testCopy("the call log is read", async (kv) => {
  assert.deepEqual(await createAccess(kv, { now }).calls.list(), [
    { at: new Date("2026-12-01T12:00:05Z"), route: "/v1/cve/:id", status: 404, durationMs: 1 },
    { at: new Date("2026-12-01T12:00:04Z"), route: "/v1/eml/analyze", status: 200, durationMs: 3 },
  ]);
});

const SEARCHES: [Partial<CveQuery>, string[]][] = [
  [{}, [VIEWER, ARCHIVER, MAILER]],
  [{ q: "buffer overflow" }, [VIEWER, MAILER]],
  [{ severities: ["medium"] }, [ARCHIVER]],
  [{ kev: true }, [MAILER]],
  [{ poc: true }, [MAILER]],
];

testCopy("CVEs are searched, and looked up with both origins, KEV, EPSS and PoCs", async (kv) => {
  using cves = openCves(kv, { settings: { offline: true, sinceYear: 2026, nvdApiKey: null, urls: NO_URLS }, now });
  for (const [query, ids] of SEARCHES) {
    const { records } = await cves.store.search({ sort: "recent", limit: 10, ...query });
    assert.deepEqual(records.map(({ id }) => id), ids);
  }
  assert.equal((await cves.store.get(REJECTED))?.rejected, true);
  const found = await cves.lookup(MAILER);
  assert(found.kind === "found");
  const { description, cvss, products, references, mitigation, kev, epss, pocs } = found.facts;
  assert.equal(description.en, "A buffer overflow in Example Mailer.");
  assert.equal(description.fr, "Un débordement de tampon dans Example Mailer.");
  assert.deepEqual([cvss?.score, products, mitigation.en], [9.8, ["Example Mailer"], "Upgrade to 2.0."]);
  assert.deepEqual([kev?.ransomware, epss?.score, epss?.percentile], [true, 0.5, 0.75]);
  assert.deepEqual([...references, ...pocs].map(({ url }) => url), [
    "https://vendor.example/advisory",
    "https://code.example/a",
  ]);
});
