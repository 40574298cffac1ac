import { Buffer } from "node:buffer";
import { join } from "node:path";
import { launch, tempDatabase } from "../../tests/support/process.ts";
import { memoryMb, type Suite } from "./measure.ts";
import { readMessages, tenMegabyteMessage } from "./messages.ts";

const MBOX_BYTES = 2 ** 30;

/** A mailbox of the real messages, with one of 10 MB after each round of them. */
export const mboxSuite: Suite = async function* (shared) {
  const messages = [...readMessages(join(shared, "mail/legit")), tenMegabyteMessage()];
  const round = Buffer.concat(messages.map((bytes) => {
    const escaped = Buffer.from(bytes).toString("latin1").replace(/^(>*From )/gm, ">$1");
    return Buffer.from(`From bench@sender.example Tue Oct  6 09:00:00 2026\n${escaped}\n`, "latin1");
  }));
  await using scratch = await tempDatabase();
  const path = join(scratch.folder, "large.mbox"), rounds = Math.ceil(MBOX_BYTES / round.length);
  for (let i = 0; i < rounds; i++) Deno.writeFileSync(path, round, { append: true });

  const started = performance.now();
  const { child, ended } = launch(["analyze", path], {});
  let peakMb = 0;
  const watcher = setInterval(() => peakMb = Math.max(peakMb, memoryMb(child.pid, "VmHWM")), 200);
  const { stdout } = await ended.finally(() => clearInterval(watcher));
  const count = stdout.split("\n").filter((line) => line.includes("large.mbox#")).length;
  yield { name: "Messages analysed in a 1 GB mbox", value: count, unit: "messages", atLeast: rounds * messages.length };
  yield { name: "Time", value: (performance.now() - started) / 1000, unit: "s" };
  yield { name: "Peak memory", value: peakMb, unit: "MB", atMost: 500 };
};
