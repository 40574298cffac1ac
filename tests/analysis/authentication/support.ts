import { readAuthentication } from "../../../analysis/authentication/mod.ts";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { traceRoute } from "../../../analysis/routing/mod.ts";
import { blockOf } from "../routing/support.ts";

export const AR = "Authentication-Results:";

export function received(by: string, peer = "out.a.example") {
  return `Received: from ${peer} (${peer} [192.0.2.1]) by ${by} with ESMTPS; 3 Mar 2026 10:00:00 +0000`;
}

export function read(
  lines: string[],
  { from = "ann@a.example", trustedReceivers = [] as string[], omissions = new Omissions() } = {},
) {
  const headers = blockOf(lines);
  const envelope = {
    headers,
    subject: "",
    date: null,
    messageId: "<1@host.c.example>",
    mailer: null,
    from: { name: null, address: from },
    authors: [],
    sender: { name: null, address: null },
    replyTo: [{ name: null, address: "help@d.example" }],
    returnPath: "bounce@mail.a.example",
    to: [],
    cc: [],
  };
  const facts = readAuthentication(envelope, { route: traceRoute(headers, omissions), trustedReceivers, omissions });
  const { receiver, spf, dkim, dmarc } = facts.summary;
  const brief = [spf.result, spf.domain, dkim.result, dkim.domain, dmarc.result, dmarc.policy];
  return { ...facts, receiver, brief: brief.map((value) => value ?? "-").join(" ") };
}
