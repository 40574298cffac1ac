import assert from "node:assert/strict";
import { EMPTY_POLICY, packPolicy } from "../../../analysis/contract.ts";
import { DamagedPolicyError, PoliciesInForce, PolicyStore } from "../../../policies/mod.ts";
import { DRAFT_LIFE_MS } from "../../../policies/store/chunks.ts";
import { intercept, REQUEST, setup } from "../../access/setup.ts";
import { digests, policyKeys, recordFor } from "../../support/policy_store.ts";

const [A, B] = [recordFor("a.example"), recordFor("b.example")];
/** More than one commit holds. */
const LARGE = { ...B, source: digests(30_000).join("\n") };

async function stocked() {
  const made = await setup();
  const tokens: Record<string, string> = {};
  for (const account of ["one", "two"]) {
    tokens[account] = (await made.access.keys.create({ ...REQUEST, account })).token;
  }
  async function refOf(account: string) {
    const admission = await made.access.admit(tokens[account]);
    assert(admission.kind === "admitted");
    return admission.policy;
  }
  const reads = { count: 0 };
  const counted =
    (method: "get" | "getMany") => (keys: unknown) => (reads.count++, Reflect.apply(made.kv[method], made.kv, [keys]));
  const kv = intercept(made.kv, { get: counted("get"), getMany: counted("getMany") });
  return { ...made, refOf, reads, store: new PolicyStore(kv, { now: made.now }) };
}

/** Runs `before` ahead of each commit, with the commit's number from 1. */
function beforeCommits(kv: Deno.Kv, before: (count: number) => unknown): Deno.Kv {
  let count = 0;
  return intercept(kv, {
    atomic() {
      const operation = kv.atomic(), commit = operation.commit.bind(operation);
      return Object.assign(operation, { commit: async () => (await before(++count), commit()) });
    },
  });
}

Deno.test("a policy larger than a commit is read back, and leaves nothing once replaced or removed", async () => {
  using made = await stocked();
  const { kv, store } = made;
  await store.write("one", LARGE);
  assert((await policyKeys(kv)).length > 14);
  assert.equal((await store.read("one"))?.source, LARGE.source);
  await store.write("one", A);
  assert.equal((await policyKeys(kv)).length, 1);
  await store.remove("one");
  assert.deepEqual([await store.read("one"), await made.refOf("one"), await policyKeys(kv)], [null, undefined, []]);
});

for (const last of [0, 1, 2]) {
  Deno.test(`a crash after ${last} commits leaves the old policy, and a later write clears its chunks`, async () => {
    using made = await stocked();
    const { kv, store, now, clock } = made;
    const old = await store.write("one", A);
    const dying = beforeCommits(kv, (count) => assert(count <= last, "crashed"));
    await assert.rejects(new PolicyStore(dying, { now }).write("one", LARGE), /crashed/);
    assert.deepEqual(await store.read("one"), old);
    clock.ms += DRAFT_LIFE_MS + 1;
    await store.write("two", B);
    assert.equal((await policyKeys(kv)).length, 2);
  });

  Deno.test(`a write that stalls after ${last} commits until it is cleared fails whole`, async () => {
    using made = await stocked();
    const { kv, store, now, clock } = made;
    const old = await store.write("one", A);
    const stalled = beforeCommits(kv, async (count) => {
      if (count !== last + 1) return;
      clock.ms += DRAFT_LIFE_MS + 1;
      await store.remove("two");
    });
    await assert.rejects(new PolicyStore(stalled, { now }).write("one", LARGE), /took too long/);
    assert.deepEqual(await store.read("one"), old);
    assert.equal((await policyKeys(kv)).length, 1);
  });
}

Deno.test("the other writers of an account keep its policy, even in the middle of a write", async () => {
  using made = await stocked();
  const { kv, access } = made;
  const raced = beforeCommits(kv, (count) => count === 2 && access.accounts.disable("one"));
  const stored = await new PolicyStore(raced).write("one", A);
  assert.notEqual((await access.accounts.list())[0].disabledAt, null);
  await access.accounts.enable("one");
  await access.keys.create({ ...REQUEST, account: "one" });
  assert.equal((await made.refOf("one"))?.version, stored!.version);
});

Deno.test("a policy stored before a key existed opens with that key empty", async () => {
  using made = await stocked();
  await made.store.write("one", { source: "", policy: { domains: ["a.example"] } as never });
  assert.deepEqual((await made.store.read("one"))?.policy, A.policy);
});

Deno.test("a version is loaded once, however many calls want it", async () => {
  using made = await stocked();
  const { store, reads } = made;
  await store.write("one", A);
  const inForce = new PoliciesInForce(store), ref = await made.refOf("one");
  reads.count = 0;
  const first = await Promise.all([inForce.of("one", ref), inForce.of("one", ref)]);
  assert.deepEqual([...first, await inForce.of("one", ref)], Array(3).fill(packPolicy(A.policy)));
  assert.equal(await inForce.of("two", await made.refOf("two")), undefined);
  assert.equal(reads.count, 1);
});

Deno.test("the cache keeps within its bytes", async () => {
  using made = await stocked();
  const { store, reads } = made;
  await store.write("one", A);
  await store.write("two", B);
  const inForce = new PoliciesInForce(store, { maxBytes: 3 * JSON.stringify(A.policy).length });
  reads.count = 0;
  for (const account of ["one", "two", "two", "one"]) await inForce.of(account, await made.refOf(account));
  assert.equal(reads.count, 3);
});

Deno.test("a call admitted just before a change gets what replaced its policy", async () => {
  using made = await stocked();
  const { store } = made, fallback = packPolicy(EMPTY_POLICY);
  await store.write("one", A);
  const ref = await made.refOf("one");
  await store.write("one", B);
  assert.deepEqual(await new PoliciesInForce(store).of("one", ref), packPolicy(B.policy));
  await store.remove("one");
  assert.equal(await new PoliciesInForce(store, { fallback }).of("one", ref), fallback);
});

Deno.test("a missing or altered chunk is an error, which is not remembered", async () => {
  using made = await stocked();
  const { kv, store } = made;
  await store.write("one", A);
  const inForce = new PoliciesInForce(store), ref = await made.refOf("one");
  const [key] = await policyKeys(kv);
  const whole = (await kv.get<Uint8Array>(key)).value!;
  for (const damage of [() => kv.delete(key), () => kv.set(key, whole.with(40, ~whole[40]))]) {
    await damage();
    await assert.rejects(inForce.of("one", ref), DamagedPolicyError);
  }
  await kv.set(key, whole);
  assert.deepEqual(await inForce.of("one", ref), packPolicy(A.policy));
});
