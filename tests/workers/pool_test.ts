import assert from "node:assert/strict";
import { AnalysisPool } from "../../workers/mod.ts";
import { mail, OPTIONS, toBytes } from "../support/mail.ts";
import { noisyTest } from "../support/noisy_test.ts";

const FAULTY = new URL("./faulty_worker.ts", import.meta.url);
const OVERRUN = { kind: "refused", refusal: { kind: "limit", limit: "analysis_seconds" } };
const decode = (outcome) => JSON.parse(new TextDecoder().decode(outcome.json));

/** `prints` is the error that Deno prints during the test, if any. */
function poolTest(name, { prints, ...options }, test) {
  const register = prints ? (name, run) => noisyTest(name, { module: import.meta.url, prints }, run) : Deno.test;
  register(name, async () => {
    const pool = new AnalysisPool({ size: 1, entry: FAULTY, ...options });
    try {
      await test((filename = null) => pool.analyze(toBytes(mail()), { ...OPTIONS, filename }), pool);
    } finally {
      pool.close();
    }
  });
}

poolTest("a worker analyses transferred bytes", { entry: undefined }, async (_, pool) => {
  const bytes = toBytes(mail());
  assert.equal(decode(await pool.analyze(bytes, OPTIONS)).message.subject, "Notes from Tuesday");
  assert.equal(bytes.buffer.byteLength, 0);
  assert.deepEqual(await pool.analyze(toBytes("%PDF-1.7"), OPTIONS), {
    kind: "refused",
    refusal: { kind: "not_mail", looksLike: "PDF" },
  });
});

poolTest("a new list reaches a worker whose line never runs dry", {}, async (run, pool) => {
  await run();
  const before = Array.from({ length: 20 }, () => run("brief"));
  await before[0];
  pool.useLists({ established: new ArrayBuffer(24) });
  const after = await Promise.all(Array.from({ length: 20 }, () => run("brief")));
  await Promise.all(before);
  assert.deepEqual(after.map((outcome) => decode(outcome).listBytes), Array(20).fill(24));
});

poolTest("a job that throws fails alone, without quoting the mail", {}, async (run) => {
  const [failed, next] = await Promise.all([run("throw"), run()]);
  assert.match(failed.reason, /^TypeError at .*faulty_worker/);
  assert.doesNotMatch(failed.reason, /words/);
  assert.equal(next.kind, "analysed");
});

poolTest("a worker has no permission", {}, async (run) => {
  assert.match((await run("environment")).reason, /^NotCapable/);
});

for (const [fault, expected] of [["loop", OVERRUN], ["crash", { kind: "failed", reason: "the worker crashed" }]]) {
  poolTest(
    `after a ${fault} the caller is answered and the worker replaced`,
    { deadlineMs: 300, prints: fault === "crash" && /Uncaught \(in worker.*Error: crash/ },
    async (run, pool) => {
      const before = await run();
      const [outcome, after] = await Promise.all([run(fault), run()]);
      assert.deepEqual(outcome, expected);
      assert.notEqual(decode(after).worker, decode(before).worker);
      assert.equal(pool.healthy, true);
      const restarts = { crash: Number(fault === "crash"), deadline: Number(fault === "loop"), silence: 0 };
      assert.deepEqual(pool.stats, { waiting: 0, workers: 1, restarts });
    },
  );
}

poolTest("a job that overruns in line fails alone", { deadlineMs: 300 }, async (run, pool) => {
  await pool.ready();
  const outcomes = await Promise.all(["first", "loop", "third", "throw", "fifth"].map(run));
  assert.deepEqual(outcomes.map(({ kind }) => kind), ["analysed", "refused", "analysed", "failed", "analysed"]);
  assert.deepEqual([0, 2, 4].map((at) => decode(outcomes[at]).filename), ["first", "third", "fifth"]);
});

poolTest("jobs in line behind a stuck one go to another worker", { size: 2, deadlineMs: 3000 }, async (run) => {
  const workers = new Set();
  while (workers.size < 2) for (const outcome of await Promise.all([run(), run()])) workers.add(decode(outcome).worker);
  const order = [];
  const names = ["loop", ...Array.from({ length: 20 }, (_, index) => `${index}`)];
  await Promise.all(names.map((name) => run(name).then(() => order.push(name))));
  assert.equal(order.at(-1), "loop");
});

poolTest("among slow jobs, each job runs once and gets its own answer", { size: 2 }, async (run) => {
  const names = Array.from({ length: 300 }, (_, index) => index % 50 === 7 ? "slow" : `${index}`);
  const answers = (await Promise.all(names.map(run))).map(decode);
  assert.deepEqual(answers.map(({ filename }) => filename), names);
  assert.ok(answers.every(({ size }) => size === toBytes(mail()).length));
  for (const own of Map.groupBy(answers, ({ worker }) => worker).values()) {
    assert.equal(Math.max(...own.map(({ runs }) => runs)), own.length);
  }
});

poolTest("a full queue answers busy", { queue: { jobs: 4, bytes: 1e6 } }, async (run, pool) => {
  const jobs = [run(), run(), run()];
  assert.equal(pool.stats.waiting, 2);
  const outcomes = await Promise.all(jobs);
  assert.deepEqual(outcomes.map(({ kind }) => kind), ["analysed", "analysed", "busy"]);
});

const ABSENT = { entry: new URL("./absent.ts", FAULTY), prints: /Module not found.*absent/ };
poolTest("a worker that cannot start fails the jobs", ABSENT, async (run, pool) => {
  assert.equal((await run()).kind, "failed");
  await assert.rejects(pool.ready(), /Cannot start/);
  assert.equal(pool.healthy, false);
});
