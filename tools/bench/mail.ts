/** Real mail, beside rspamd. */
import { join } from "node:path";
import { encodeRequest } from "./http_client.ts";
import { applyLoad, type Target } from "./load.ts";
import { median, type Suite } from "./measure.ts";
import { readMessages } from "./messages.ts";
import { peerObstacle, startRspamd } from "./rspamd.ts";
import { startSubject } from "./subject.ts";

const ROUNDS = 5;
const ROUND = { connections: 8, seconds: 3 };
const WARM_UP = { ...ROUND, seconds: 20 };

export const mailSuite: Suite = async function* (shared) {
  const messages = readMessages(join(shared, "mail/legit")), obstacle = peerObstacle();
  console.log(obstacle ? `  Without rspamd: ${obstacle}.` : "  Starting rspamd. Its first start takes minutes.");
  await using peer = obstacle ? null : await startRspamd();
  await using server = await startSubject();
  const sides: (Target & { name: string; rates: number[] })[] = [
    { name: "emlscope", port: server.port, requests: messages.map(server.upload), rates: [] },
  ];
  if (peer) {
    const requests = messages.map((body) => encodeRequest("/checkv2", { body }));
    sides.push({ name: "rspamd", port: peer.port, requests, rates: [] });
  }

  for (const side of sides) await applyLoad(side, WARM_UP);
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of sides) side.rates.push((await applyLoad(side, ROUND)).perSecond);
  }
  for (const { name, rates } of sides) {
    console.log(`  Rounds of ${name}: ${rates.map(Math.round).join(", ")}`);
    yield { name: `${name}, ${messages.length} messages on 8 connections`, value: median(rates), unit: "a second" };
  }
  if (peer) {
    if (peer.countDnsWaits()) throw new Error("rspamd waited for DNS, so its figure is too low");
    const [ours, theirs] = sides.map(({ rates }) => median(rates));
    yield { name: "emlscope against rspamd", value: ours / theirs, unit: "×", atLeast: 1 };
  }
  for (const side of sides) {
    const { times } = await applyLoad(side, { ...ROUND, connections: 1 });
    yield { name: `${side.name}, p50 on one connection`, value: median(times), unit: "ms" };
  }
};
