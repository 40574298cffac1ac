/** What a large policy and a million blocked entries cost, on real mail. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, tempDatabase } from "../../tests/support/process.ts";
import { Connection } from "./http_client.ts";
import { largeBlockLists, largePolicy } from "./large_policy.ts";
import { median, memoryMb, type Suite } from "./measure.ts";
import { readMessages } from "./messages.ts";
import { alternate, ratioOf, ROUNDS, WARM_UP_ROUNDS } from "./rounds.ts";
import { FOLLOW_MS, loadEstablished, startSubject, type Subject } from "./subject.ts";

const ENTRIES = 1_000_000;

export const policySuite: Suite = async function* (shared) {
  const messages = readMessages(join(shared, "mail/legit"));
  await using temp = await tempDatabase();
  const policyPath = join(temp.folder, "policy.json");
  await Deno.writeTextFile(policyPath, JSON.stringify(largePolicy()));
  await using loaded = await startSubject({ EMLSCOPE_POLICY: policyPath });
  await using bare = await startSubject();
  await Promise.all([loaded, bare].map((server) => loadEstablished(server, shared)));

  const lists = Object.entries(largeBlockLists()), started = performance.now();
  let entries = 0;
  for (const [name, text] of lists) {
    const path = join(temp.folder, name);
    await Deno.writeTextFile(path, text);
    const command = ["lists", "import", path, "--as", "blocked", "--name", name, "--json"];
    const { code, stdout, stderr } = await launch(command, loaded.env).ended;
    if (code !== 0) throw new Error(`The import failed: ${stderr.slice(-500)}`);
    entries += JSON.parse(stdout)[0].entries;
  }
  if (entries !== ENTRIES) throw new Error(`The lists hold ${entries} entries`);
  yield { name: `lists import of ${entries} entries`, value: (performance.now() - started) / 1000, unit: "s" };
  await sleep(FOLLOW_MS);
  await checkLoaded(loaded, { messages, lists: lists.length });

  const sides = [loaded, bare].map(({ port, upload }) => ({ port, requests: messages.map(upload) }));
  await alternate(sides, WARM_UP_ROUNDS);
  const rates: number[][] = [[], []], memory: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, { pid }] of [loaded, bare].entries()) {
      rates[at].push(...(await alternate([sides[at]], 1))[0]);
      // At once, since an idle server gives memory back.
      memory[at].push(memoryMb(pid, "VmRSS"));
    }
  }
  for (const [at, name] of ["With the policy and the lists", "With neither"].entries()) {
    console.log(`  ${name}, rounds: ${rates[at].map(Math.round).join(", ")}`);
    yield { name: `${name}, ${messages.length} messages`, value: median(rates[at]), unit: "a second" };
  }
  const name = "50 rules, 500 names and a million entries";
  yield { name: `${name}, throughput lost`, value: 100 * (1 - ratioOf(rates)), unit: "%", atMost: 15 };
  yield { name: `${name}, memory added`, value: median(memory[0]) - median(memory[1]), unit: "MB", atMost: 60 };
};

/** A policy that is not in use, or whose rules stop short, would cost too little. */
async function checkLoaded(server: Subject, { messages, lists }: { messages: Uint8Array[]; lists: number }) {
  using connection = new Connection(server.port);
  for (const message of messages) {
    const { engine, verdict } = JSON.parse((await connection.send(server.upload(message))).body.toString());
    if (engine.policy === null || engine.lists.blocked.length !== lists) throw new Error("The policy is not in use");
    const failed = verdict.signals.find(({ id }: { id: string }) => id === "policy_rule_failed");
    if (failed) throw new Error(`A rule failed: ${failed.evidence}`);
  }
}
