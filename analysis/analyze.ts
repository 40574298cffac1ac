import { API_VERSION } from "../version.ts";
import { digestsOf } from "./common/digests.ts";
import { Omissions } from "./common/omissions.ts";
import { gatherFacts } from "./facts.ts";
import { decodeWords, type Message, NO_ADDRESS, parseMessage } from "./message/mod.ts";
import { listObservables } from "./observables.ts";
import { writeReport } from "./report/report.ts";
import type { AnalysisOptions, Organisation } from "./request.ts";
import type { EmlAnalysis } from "./schema.ts";
import { judge } from "./signals/mod.ts";

const NO_ORGANISATION: Organisation = { protectedDomains: [], trustedReceivers: [] };

/**
 * Bytes in, analysis out: parse, gather facts, judge, present. Synchronous and free of I/O, so that the same input gives
 * the same result and a deadline can interrupt it. Throws `RefusedMessage` for a file that gets no analysis.
 */
export function analyze(bytes: Uint8Array, options: AnalysisOptions): EmlAnalysis {
  const { lang, include, organisation = NO_ORGANISATION, verified } = options;
  const omissions = new Omissions();
  const message = parseMessage(bytes, omissions);
  const facts = gatherFacts(message, { organisation, omissions, verified });
  const file = { name: options.filename, size: bytes.length, ...digestsOf(bytes) };
  // Before the verdict, which reports what was left out.
  const observables = listObservables(facts, file);
  const analysis: EmlAnalysis = {
    id: options.id,
    object: "eml.analysis",
    api_version: API_VERSION,
    created_at: options.createdAt,
    lang,
    file,
    verdict: judge(facts, lang),
    message: summarize(message),
    authentication: facts.auth.summary,
    links: facts.links.map(({ link }) => link),
    observables,
    routing: { ...facts.route.routing, connecting_ip: facts.auth.connectingIp },
    attachments: facts.attachments.map(({ attachment }) => attachment),
  };
  if (include.includes("headers")) {
    analysis.headers = message.headers.fields.map(({ name, value }) => ({ name, value: decodeWords(value) }));
  }
  if (include.includes("body")) analysis.body = { text: joinParts(message.texts), html: joinParts(message.htmls) };
  if (include.includes("report")) analysis.report = { markdown: writeReport(analysis) };
  return analysis;
}

function joinParts(parts: string[]): string | null {
  return parts.length ? parts.join("\n") : null;
}

function summarize(message: Message): EmlAnalysis["message"] {
  return {
    subject: message.subject,
    date: message.date?.toISOString() ?? null,
    message_id: message.messageId,
    mailer: message.mailer,
    from: message.from,
    reply_to: message.replyTo[0] ?? NO_ADDRESS,
    return_path: message.returnPath,
    to: message.to,
    cc: message.cc,
  };
}
