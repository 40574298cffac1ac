/** One message, with those that it attaches, returns or forwards. */
import type { InspectionScope } from "./attachments/mod.ts";
import { digestsOf, NO_BODY, type Omission, truncate } from "./common/mod.ts";
import { type MessageOpener, openContents } from "./contents.ts";
import { type Facts, gatherFacts, readHeaderFacts } from "./facts.ts";
import { readForward } from "./forwarded.ts";
import { listIntents } from "./language/mod.ts";
import { decodeWords, type Message, NO_ADDRESS, parseMessage } from "./message/mod.ts";
import { comesFromOutside, readScene, type Scene } from "./observe/mod.ts";
import {
  listObservables,
  MAX_LIST_BYTES,
  MAX_SHOWN_MESSAGES,
  rateObservables,
  trimLists,
  worstMessages,
} from "./present/mod.ts";
import type { AnyMessage, AttachedMessage } from "./schema.ts";
import { openScope, type Task } from "./task.ts";
import { judge, type Judgement } from "./verdict/mod.ts";
import type { Origin } from "./vocabulary.ts";
import { listRelatedCves } from "./vulnerabilities.ts";

/** The attached messages that are shown share what is left of a 5 MB response. */
const ATTACHED = { maxBytes: 80_000, subjectLength: 1000, recipients: 20 };

export interface Analysed {
  result: AnyMessage;
  message: Message;
  omissions: Omission[];
  /** The message to describe: the one that this reports, else itself. */
  subject: { scene: Scene; result: AnyMessage } & Pick<Judgement, "explain">;
}

/** The messages inside one. Only the worst is kept whole, as it may be the reported one. */
class Entries {
  worst: { entry: AttachedMessage; subject: Analysed["subject"] } | null = null;

  add({ result, subject }: Analysed, origin: Origin): AttachedMessage {
    const entry = { origin, ...result };
    if (!this.worst || entry.verdict.score > this.worst.entry.verdict.score) this.worst = { entry, subject };
    return entry;
  }
}

export function analyzeFile(bytes: Uint8Array, task: Task): Analysed {
  const scope = openScope(task), message = parseMessage(bytes, scope, task), entries = new Entries();
  const head = readHeaderFacts(message, { ...task, omissions: scope.omissions });
  const openMessage: MessageOpener = (bytes, { origin, ...place }) => {
    // A mailbox's messages were delivered side by side.
    const areHeadersVouched = task.areHeadersVouched && (origin === "mailbox" || !comesFromOutside(head));
    const isText = origin === "mailbox"
      ? task.isText
      : message.files.some((file) => file.isText && file.bytes === bytes);
    const inner = analyzeFile(bytes, { ...task, ...place, isText, areHeadersVouched, verified: undefined });
    return { result: entries.add(inner, origin), omissions: inner.omissions };
  };
  const open = (dataImages: string[]) => openContents({ message, dataImages }, { scope, openMessage });
  const facts = gatherFacts(head, { scope, open, model: task.model });
  task.relatedCves.push(...listRelatedCves(facts, task.lang));
  const file = { name: task.name, size: bytes.length, ...digestsOf(bytes) };
  return conclude(facts, { task, scope, file, entries });
}

interface Workings {
  task: Task;
  scope: InspectionScope;
  file: AnyMessage["file"];
  entries: Entries;
}

/** Judges the message that the text forwards, if any, and gives the facts on which its forwarder is judged. */
function concludeForward(facts: Facts, { task, scope, file, entries }: Workings): Facts | null {
  const forward = readForward(facts, { task, scope });
  if (!forward) return null;
  const original = conclude(forward.original, { ...forward.workings, file, entries: new Entries() });
  return { ...forward.own, attached: [...facts.attached, entries.add(original, "inline")] };
}

function conclude(facts: Facts, workings: Workings): Analysed {
  const { task, scope: { omissions, budget, depth }, file, entries } = workings, { message } = facts;
  if (!facts.hasBody) omissions.add({ what: NO_BODY });
  const own = concludeForward(facts, workings) ?? facts, { attached } = own;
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
  const { entry: worst = null, subject: worstSubject } = entries.worst ?? {};
  const shown = worstMessages(attached, { worst, room: MAX_SHOWN_MESSAGES - depth, omissions });
  // Last, as it reports what the steps above left out.
  const scene = readScene(own, task);
  const { verdict, indicators, isReport, explain } = judge(scene, {
    lang: task.lang,
    tuning: task.tuning,
    worst,
    input: { ...described, budget, headers: () => listHeaders(message), text: () => facts.wording.all.trim() },
  });
  const observables = rateObservables(lists.observables, {
    indicators,
    level: verdict.level,
    untrimmed,
    attachments: described.attachments,
    attached,
  });
  const index = isReport ? shown.indexOf(worst!) : -1;
  const reported = index < 0 ? null : { index, reporter: worst!.origin === "mailbox" ? NO_ADDRESS : message.from };
  const result = { file, verdict, indicators, ...described, ...lists, observables, reported, attached_messages: shown };
  const subject = reported ? worstSubject! : { scene, result, explain };
  return { result, message, omissions: omissions.list, subject };
}

export function listHeaders({ headers }: Message): { name: string; value: string }[] {
  return headers.fields.map(({ name, value }) => ({ name, value: decodeWords(value) }));
}

function summarize(message: Message, { isAttached }: { isAttached: boolean }): AnyMessage["message"] {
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
