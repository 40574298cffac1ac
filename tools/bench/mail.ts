/** Real mail, beside rspamd. */
import { join } from "node:path";
import { encodeRequest } from "./http_client.ts";
import { applyLoad, type Target } from "./load.ts";
import { median, type Suite } from "./measure.ts";
import { readMessages } from "./messages.ts";
import { alternate, ratioOf, ROUND, ROUNDS, WARM_UP_ROUNDS } from "./rounds.ts";
import { peerObstacle, startRspamd } from "./rspamd.ts";
import { loadEstablished, startSubject } from "./subject.ts";

type Side = Target & { name: string };

export const mailSuite: Suite = async function* (shared) {
  const messages = readMessages(join(shared, "mail/legit")), obstacle = peerObstacle();
  console.log(obstacle ? `  Without rspamd: ${obstacle}.` : "  Starting rspamd. Its first start takes minutes.");
  await using peer = obstacle ? null : await startRspamd();
  await using server = await startSubject();
  await loadEstablished(server, shared);
  const sides: Side[] = [{ name: "emlscope", port: server.port, requests: messages.map(server.upload) }];
  if (peer) {
    sides.push({
      name: "rspamd",
      port: peer.port,
      requests: messages.map((body) => encodeRequest("/checkv2", { body })),
    });
  }

  await alternate(sides, WARM_UP_ROUNDS);
  const rates = await alternate(sides, ROUNDS);
  for (const [index, { name }] of sides.entries()) {
    console.log(`  Rounds of ${name}: ${rates[index].map(Math.round).join(", ")}`);
    yield {
      name: `${name}, ${messages.length} messages on 8 connections`,
      value: median(rates[index]),
      unit: "a second",
    };
  }
  if (peer) {
    if (peer.countDnsWaits()) throw new Error("rspamd waited for DNS, so its figure is too low");
    yield { name: "emlscope against rspamd", value: ratioOf(rates), unit: "×", atLeast: 1.15 };
  }
  for (const side of sides) {
    const { times } = await applyLoad(side, { ...ROUND, connections: 1 });
    yield { name: `${side.name}, p50 on one connection`, value: median(times), unit: "ms" };
  }
};
