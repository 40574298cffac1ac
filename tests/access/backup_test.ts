import assert from "node:assert/strict";
import { loadBackupFormat, restoreBackup, takeBackup } from "../../access/mod.ts";
import { PolicyStore, shelfOf } from "../../policies/mod.ts";
import { recordFor } from "../support/policy_store.ts";
import { REQUEST, setup } from "./setup.ts";

const { formatBackup, parseBackup } = await loadBackupFormat();
const shelfIn = (kv: Deno.Kv) => shelfOf(new PolicyStore(kv));
const save = async (kv: Deno.Kv) => formatBackup(await takeBackup(kv, shelfIn(kv)));
const restore = (kv: Deno.Kv, text: string) => restoreBackup(kv, parseBackup(text), { shelf: shelfIn(kv) });
const dump = (kv: Deno.Kv) => Array.fromAsync(kv.list({ prefix: [] }));

async function stocked() {
  const made = await setup();
  const maker = await made.access.keys.create({ ...REQUEST, expiresAt: new Date("+012000-01-01T00:00:00Z") });
  made.clock.ms++;
  const child = await made.access.keys.grant(maker.key, REQUEST);
  made.clock.ms++;
  const other = await made.access.keys.create({ ...REQUEST, account: "other" });
  return { ...made, maker, child, other };
}

Deno.test("restored keys work and join the rosters, and a second restore writes nothing", async () => {
  using from = await stocked();
  using to = await setup();
  to.clock.ms += 1000;
  const local = await to.access.keys.create(REQUEST);
  const text = await save(from.kv);
  assert.deepEqual(await restore(to.kv, text), {
    accounts: { added: 1, disabled: 0, unchanged: 1 },
    keys: { added: 3, revoked: 0, rotated: 0, unchanged: 0, skipped: 0 },
    policies: { added: 0, unchanged: 0 },
  });
  assert.deepEqual(await to.access.keys.list("default"), [from.maker.key, from.child.key, local.key]);
  assert.deepEqual(await to.access.keys.list("other"), [from.other.key]);
  assert.equal((await to.access.admit(from.child.token)).kind, "admitted");
  const before = await dump(to.kv);
  assert.equal((await restore(to.kv, text)).keys.unchanged, 3);
  assert.deepEqual(await dump(to.kv), before);
});

Deno.test("a restore adds missing policies, and keeps those of the database even as it disables their account", async () => {
  using from = await stocked();
  using to = await stocked();
  const [saved, local] = [recordFor("saved.example"), recordFor("local.example")];
  for (const account of ["default", "other"]) await new PolicyStore(from.kv).write(account, saved);
  await from.access.accounts.disable("other");
  const store = new PolicyStore(to.kv);
  await store.write("other", local);
  const text = await save(from.kv);
  assert.deepEqual((await restore(to.kv, text)).policies, { added: 1, unchanged: 1 });
  assert.partialDeepStrictEqual([await store.read("default"), await store.read("other")], [saved, local]);
  const before = await dump(to.kv);
  await restore(to.kv, text);
  assert.deepEqual(await dump(to.kv), before);
});

Deno.test("two restores at once add each key once", async () => {
  using from = await stocked();
  using to = await setup();
  const text = await save(from.kv);
  const [a, b] = await Promise.all([restore(to.kv, text), restore(to.kv, text)]);
  assert.equal(a.keys.added + b.keys.added, 3);
  assert.deepEqual(await to.access.keys.list("default"), [from.maker.key, from.child.key]);
});

for (const order of [["older", "newer"], ["newer", "older"]] as const) {
  Deno.test(`revoked and disabled win when restoring the ${order.join(" backup, then the ")}`, async () => {
    using from = await stocked();
    using to = await setup();
    const older = await save(from.kv);
    await from.access.keys.revoke(from.maker.key.prefix);
    await from.access.accounts.disable("other");
    const texts = { older, newer: await save(from.kv) };
    for (const name of order) await restore(to.kv, texts[name]);
    assert.deepEqual(await to.access.admit(from.child.token), { kind: "refused", reason: "revoked_api_key" });
    assert.deepEqual(await to.access.admit(from.other.token), { kind: "refused", reason: "account_disabled" });
  });
}

Deno.test("a revoked key that a full account has dropped does not come back, even after a move", async () => {
  using from = await stocked();
  using to = await setup();
  const older = await save(from.kv);
  await from.access.keys.revoke(from.child.key.prefix);
  for (let count = 0; count < 199; count++) await from.access.keys.grant(from.maker.key, REQUEST);
  assert.equal((await restore(to.kv, await save(from.kv))).keys.added, 201);
  for (const { kv, access } of [from, to]) {
    assert.equal((await restore(kv, older)).keys.skipped, 1);
    assert.deepEqual(await access.admit(from.child.token), { kind: "refused", reason: "invalid_api_key" });
  }
});

Deno.test("a backup that does not fit the database writes nothing", async () => {
  using from = await stocked();
  const before = await dump(from.kv);
  const shelf = shelfIn(from.kv);
  const backup = await takeBackup(from.kv, shelf);
  backup.accounts.push({ ...backup.accounts[0], name: "new" });
  const [first] = backup.keys;
  const clash = [{ ...first, secretSha256: new Uint8Array(32) }];
  await assert.rejects(restoreBackup(from.kv, { ...backup, keys: clash }, { shelf }), /different key with the prefix/);
  const crowd = Array.from({ length: 5000 }, (_, at) => ({ ...first, key: { ...first.key, prefix: `key${at}` } }));
  await assert.rejects(restoreBackup(from.kv, { ...backup, keys: crowd }, { shelf }), /more than 5000 keys/);
  assert.deepEqual(await dump(from.kv), before);
});

/** Written out, because files of this version must stay readable. */
const ACCOUNT = { name: "soc", created_at: "2026-01-01T00:00:00.000Z", disabled_at: null };
const KEY = {
  prefix: "abc1234",
  name: "soar",
  account: "soc",
  scopes: ["cve:read"],
  per_minute: 60,
  per_day: 1000,
  created_at: ACCOUNT.created_at,
  expires_at: null,
  revoked_at: null,
  makers: [],
  evicted_until: null,
  secret_sha256: "ab".repeat(32),
};
const FILE = { format: "emlscope-backup", version: 1, created_at: KEY.created_at, accounts: [ACCOUNT], keys: [KEY] };

Deno.test("a version 1 file is read whole", () => {
  assert.deepEqual(JSON.parse(formatBackup(parseBackup(JSON.stringify(FILE)))), { ...FILE, version: 2, policies: [] });
});

const POLICY = { account: "soc", source: "{}", checked: "{}", sha256: "ab".repeat(32) };
const FAULTS = [
  [{ format: "other" }, /not an emlscope backup/],
  [{ version: 3, keys: null }, /version 3 .* Upgrade emlscope/],
  [{ version: 2 }, /damaged at policies/],
  [{ version: 2, policies: [POLICY] }, /policies\.0: It does not match its digest/],
  [{ version: 2, policies: [{ ...POLICY, account: "other" }] }, /policies\.0: Its account is missing/],
  [{ accounts: [] }, /keys\.0: Its account is missing/],
  [{ accounts: [ACCOUNT, ACCOUNT] }, /name is there twice/],
  [{ keys: [KEY, KEY] }, /prefix is there twice/],
  [{ keys: [{ ...KEY, secret_sha256: "ab" }] }, /keys\.0\.secret_sha256/],
  [{ keys: [{ ...KEY, revoked_at: undefined }] }, /keys\.0\.revoked_at/],
  [{ keys: [{ ...KEY, expires_at: "soon" }] }, /keys\.0\.expires_at/],
  [{ keys: [{ ...KEY, makers: ["absent1"] }] }, /makers are missing/],
  [{ keys: [{ ...KEY, makers: [KEY.prefix] }] }, /do not match/],
] as const;

for (const [change, message] of FAULTS) {
  Deno.test(`a faulty backup is refused with ${message.source}`, () => {
    assert.throws(() => parseBackup(JSON.stringify({ ...FILE, ...change })), message);
  });
}

Deno.test("the later secret of a key wins, whether the database or the backup has it", async () => {
  using from = await stocked();
  using to = await setup();
  const older = await save(from.kv);
  const rotated = await from.access.keys.rotate(from.maker.key.prefix, { overlapSeconds: 0 });
  assert.equal((await restore(from.kv, older)).keys.unchanged, 3);
  await restore(to.kv, older);
  assert.equal((await restore(to.kv, await save(from.kv))).keys.rotated, 1);
  await restore(to.kv, older);
  for (const { access } of [from, to]) {
    const admissions = [await access.admit(from.maker.token), await access.admit(rotated!.token)];
    assert.deepEqual(admissions.map(({ kind }) => kind), ["refused", "admitted"]);
  }
});
