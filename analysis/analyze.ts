import type { Lang } from "../lang.ts";
import { API_VERSION } from "../version.ts";
import type { InspectionScope } from "./attachments/mod.ts";
import { Budget, digestsOf, type Omission, Omissions, truncate, withMemos } from "./common/mod.ts";
import type { MessageOpener } from "./contents.ts";
import {
  listItems,
  listObservables,
  MAX_LIST_BYTES,
  MAX_SHOWN_MESSAGES,
  rateObservables,
  toMisp,
  toStix,
  trimLists,
  worstMessages,
  writeReport,
} from "./present/mod.ts";
import { describeEngine } from "./engine.ts";
import { gatherFacts, readHeaderFacts } from "./facts.ts";
import { IntentModel, listIntents } from "./language/mod.ts";
import { decodeWords, type Message, NO_ADDRESS, parseMessage } from "./message/mod.ts";
import { comesFromOutside, readScene } from "./observe/mod.ts";
import { type OpenPolicy, openPolicy } from "./open_policy.ts";
import { BlockLists, EstablishedDomains } from "./policy/mod.ts";
import type { AnalysisOptions, Tables } from "./request.ts";
import type { AttachedMessage, EmlAnalysis, RelatedCve, Verified } from "./schema.ts";
import { judge, type Judgement } from "./verdict/mod.ts";
import { listRelatedCves } from "./vulnerabilities.ts";

/** The attached messages that are shown share what is left of a 5 MB response. */
const ATTACHED = { maxBytes: 80_000, subjectLength: 1000, recipients: 20 };

interface Task extends OpenPolicy {
  name: string | null;
  lang: Lang;
  verified?: Verified;
  budget: Budget;
  model: IntentModel;
  established: EstablishedDomains;
  blockLists: BlockLists;
  /** False inside a message that came from outside. */
  areHeadersVouched: boolean;
  onDamage: InspectionScope["onDamage"];
  depth: number;
  /** Gathers those of attached messages too. */
  relatedCves: RelatedCve[];
}

/**
 * Bytes in, analysis out: parse, gather facts, judge, present. Synchronous and free of I/O, so that the same input gives
 * the same result and a deadline can interrupt it. Throws `RefusedMessage` for a file that gets no analysis.
 */
export function analyze(
  bytes: Uint8Array,
  options: AnalysisOptions,
  tables: Tables & Pick<InspectionScope, "onDamage">,
): EmlAnalysis {
  const { lang, include, verified } = options, policy = openPolicy(options), { organisation } = policy;
  const established = new EstablishedDomains(tables.established ?? null);
  const task: Task = {
    name: options.filename,
    lang,
    ...policy,
    verified,
    budget: new Budget(),
    model: new IntentModel(tables.model),
    established,
    blockLists: new BlockLists(tables.blocked, established),
    areHeadersVouched: true,
    onDamage: tables.onDamage,
    depth: 0,
    relatedCves: [],
  };
  const { result, message, explain } = withMemos(() => analyzeMessage(bytes, task));
  // A mark comes before a mere mention of the same id.
  const related = task.relatedCves.toSorted((a, b) =>
    Number(a.relation === "quoted") - Number(b.relation === "quoted")
  );
  const analysis: EmlAnalysis = {
    id: options.id,
    object: "eml.analysis",
    api_version: API_VERSION,
    created_at: options.createdAt,
    lang,
    ...result,
    related_cves: related.filter(({ id }, index) => related.findIndex((other) => other.id === id) === index),
    engine: describeEngine(tables, options),
  };
  if (include.includes("headers")) analysis.headers = listHeaders(message);
  if (include.includes("body")) analysis.body = { text: joinParts(message.texts), html: joinParts(message.htmls) };
  if (include.includes("report")) analysis.report = { markdown: writeReport(analysis) };
  if (include.includes("explain")) analysis.explain = withMemos(explain);
  const isExported = include.includes("stix") || include.includes("misp");
  const items = isExported ? listItems(analysis, organisation.protectedDomains) : [];
  if (include.includes("stix")) analysis.stix = toStix(analysis, items);
  if (include.includes("misp")) analysis.misp = toMisp(analysis, items);
  return analysis;
}

interface Analysed extends Pick<Judgement, "explain"> {
  result: AttachedMessage;
  message: Message;
  omissions: Omission[];
}

function analyzeMessage(bytes: Uint8Array, task: Task): Analysed {
  const { lang, organisation, verified, onDamage, depth } = task;
  const omissions = new Omissions();
  const budget = task.budget.reportingTo((omission) => omissions.add(omission));
  const needsAllDigests = task.team.blocked.hasShortHashes || !task.blockLists.isEmpty;
  const scope: InspectionScope = { budget, omissions, onDamage, depth, needsAllDigests, blankPictures: new Set() };
  const message = parseMessage(bytes, scope);
  const head = readHeaderFacts(message, { organisation, verified, omissions });
  const openMessage: MessageOpener = (bytes, place) => {
    const areHeadersVouched = task.areHeadersVouched && !comesFromOutside(head);
    return analyzeMessage(bytes, { ...task, ...place, areHeadersVouched, verified: undefined });
  };
  const facts = gatherFacts(head, { scope, openMessage, model: task.model });
  task.relatedCves.push(...listRelatedCves(facts, lang));
  const { attached } = facts;
  const file = { name: task.name, size: bytes.length, ...digestsOf(bytes) };
  const untrimmed = listObservables(facts, { file, attached });
  const described = {
    intents: listIntents(facts.wording),
    message: summarize(message, { isAttached: depth > 0 }),
    authentication: facts.auth.summary,
    links: facts.links.map(({ link }) => link),
    routing: { ...facts.route.routing, connecting_ip: facts.auth.connectingIp },
    attachments: facts.attachments.map(({ attachment }) => attachment),
  };
  const lists = { links: [...described.links], observables: untrimmed, attachments: described.attachments };
  trimLists(lists, { maxBytes: depth ? ATTACHED.maxBytes : MAX_LIST_BYTES, omissions });
  const shown = worstMessages(attached, { room: MAX_SHOWN_MESSAGES - depth, omissions });
  // Last, as it reports what the steps above left out.
  const { verdict, indicators, explain } = judge(readScene(facts, task), {
    lang,
    tuning: task.tuning,
    input: { ...described, budget, headers: () => listHeaders(message), text: () => facts.wording.all.trim() },
  });
  const observables = rateObservables(lists.observables, {
    indicators,
    level: verdict.level,
    untrimmed,
    attachments: described.attachments,
    attached,
  });
  const result = { file, verdict, indicators, ...described, ...lists, observables, attached_messages: shown };
  return { result, message, omissions: omissions.list, explain };
}

function listHeaders({ headers }: Message): { name: string; value: string }[] {
  return headers.fields.map(({ name, value }) => ({ name, value: decodeWords(value) }));
}

function joinParts(parts: string[]): string | null {
  return parts.length ? parts.join("\n") : null;
}

function summarize(message: Message, { isAttached }: { isAttached: boolean }): EmlAnalysis["message"] {
  const recipients = isAttached ? ATTACHED.recipients : Infinity;
  return {
    subject: isAttached ? truncate(message.subject, ATTACHED.subjectLength) : message.subject,
    date: message.date?.toISOString() ?? null,
    message_id: message.messageId,
    mailer: message.mailer,
    from: message.from,
    reply_to: message.replyTo[0] ?? NO_ADDRESS,
    return_path: message.returnPath,
    to: message.to.slice(0, recipients),
    cc: message.cc.slice(0, recipients),
  };
}
