/** Awkward inputs, costly inputs and a flood of uploads, within a memory budget. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AWKWARD_INPUTS } from "./awkward_inputs.ts";
import { COSTLY_INPUTS } from "./costly_inputs.ts";
import { BUSY, Connection, outcomeOf } from "./http_client.ts";
import { type Figure, memoryMb, type Suite } from "./measure.ts";
import { capMemory, type MemoryCap } from "./memory_cap.ts";
import { tenMegabyteMessage } from "./messages.ts";
import { startSubject, type Subject } from "./subject.ts";

const MEMORY_MB = 768;
/** For a server that has answered one costly input. */
const ONE_INPUT_MB = 600;
const ANSWERED = /^(200|422)/;
const UPLOADS = 100;
const ANSWER_MS = 3000;
const GIVE_UP_MS = 60_000;

async function callOnce(server: Subject, request: Uint8Array): Promise<string> {
  using connection = new Connection(server.port);
  const timer = setTimeout(() => connection[Symbol.dispose](), GIVE_UP_MS);
  return await outcomeOf(connection, request).finally(() => clearTimeout(timer));
}

async function* aftermath(
  label: string,
  { server, cap }: { server: Subject; cap: MemoryCap | null },
): AsyncGenerator<Figure> {
  const isAlive = await callOnce(server, server.get("/healthz")) === "200";
  yield { name: `${label}, /healthz afterwards`, value: Number(isAlive), unit: "alive", atLeast: 1 };
  const peakMb = memoryMb(server.pid, "VmHWM");
  yield { name: `${label}, peak RSS${cap ? "" : " (no cap enforced)"}`, value: peakMb, unit: "MB", atMost: MEMORY_MB };
  if (!cap) return;
  yield { name: `${label}, peak under the cap of ${MEMORY_MB} MB`, value: cap.peakMb(), unit: "MB" };
  yield { name: `${label}, killed by the cap`, value: cap.kills(), unit: "", atMost: 0 };
}

async function* awkwardInputs(): AsyncGenerator<Figure> {
  using cap = capMemory(MEMORY_MB);
  await using server = await startSubject();
  const results = [];
  for (const [name, build] of Object.entries(AWKWARD_INPUTS)) {
    const request = server.upload(build()), started = performance.now();
    const outcome = await callOnce(server, request);
    const ms = performance.now() - started, isAnswered = ANSWERED.test(outcome);
    if (ms > ANSWER_MS || !isAnswered) console.log(`  ${name}: ${outcome} after ${ms.toFixed(0)} ms`);
    results.push({ name, ms, isAnswered });
  }
  const failures = results.filter(({ isAnswered }) => !isAnswered);
  const slowest = results.reduce((a, b) => b.ms > a.ms ? b : a);
  yield { name: `Slowest awkward input: ${slowest.name}`, value: slowest.ms, unit: "ms", atMost: ANSWER_MS };
  yield { name: `${results.length} awkward inputs, neither 200 nor 422`, value: failures.length, unit: "", atMost: 0 };
  yield* aftermath("Awkward inputs", { server, cap });
}

async function* costlyInput(name: string, input: Uint8Array): AsyncGenerator<Figure> {
  await using server = await startSubject();
  const request = server.upload(input), started = performance.now();
  const outcome = await callOnce(server, request);
  yield { name: `${name}, time`, value: performance.now() - started, unit: "ms", atMost: ANSWER_MS };
  yield { name: `${name}, peak RSS`, value: memoryMb(server.pid, "VmHWM"), unit: "MB", atMost: ONE_INPUT_MB };
  const isServed = ANSWERED.test(outcome) && await callOnce(server, server.get("/healthz")) === "200";
  yield { name: `${name}, ${outcome}, then /healthz`, value: Number(isServed), unit: "served", atLeast: 1 };
}

async function* costlyInputs(folder: string): AsyncGenerator<Figure> {
  for (const [name, build] of Object.entries(COSTLY_INPUTS)) yield* costlyInput(name, build());
  if (!existsSync(folder)) return console.log(`  Left out: the files of ${folder}, which is not there`);
  for (const name of readdirSync(folder).sort()) yield* costlyInput(name, readFileSync(join(folder, name)));
}

async function* flood(): AsyncGenerator<Figure> {
  using cap = capMemory(MEMORY_MB);
  await using server = await startSubject();
  const label = `${UPLOADS} uploads of 10 MB`, request = server.upload(tenMegabyteMessage());
  const outcomes = await Promise.all(Array.from({ length: UPLOADS }, () => callOnce(server, request)));
  const analysed = outcomes.filter((outcome) => outcome === "200");
  const failures = outcomes.filter((outcome) => outcome !== "200" && outcome !== BUSY);
  if (failures.length) console.log(`  Other outcomes: ${[...new Set(failures)].join(", ")}`);
  yield { name: `${label}, analysed`, value: analysed.length, unit: "", atLeast: 1 };
  yield { name: `${label}, neither 200 nor server_busy`, value: failures.length, unit: "", atMost: 0 };
  yield* aftermath(label, { server, cap });
}

/** Each part meets a new server, since the peak of a process never falls. */
export const limitsSuite: Suite = async function* (shared) {
  yield* costlyInputs(join(shared, "faults", "cost"));
  yield* awkwardInputs();
  yield* flood();
};
