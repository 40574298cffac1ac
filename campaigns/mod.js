// @ts-check
/** Groups analyses into campaigns. It imports nothing, so that a browser can load this very file. */

/** @import { AnyMessage, Campaign, EmlAnalysis, Indicator } from "../analysis/contract.ts" */

/**
 * All that is kept of a message.
 * @typedef {object} Member
 * @property {string} file
 * @property {string} digest
 * @property {Campaign["level"]} level
 * @property {number} score
 * @property {Campaign["category"]} category
 * @property {string} subject
 * @property {readonly string[]} senders
 * @property {readonly string[]} recipients
 * @property {readonly string[]} reporters
 * @property {number} seenMs Infinity when nothing dates it.
 * @property {readonly Indicator[]} indicators
 * @property {readonly string[]} drillValues The addresses, hosts and files of a proven simulation.
 * @property {Member | null} parent Leads to the member that stands for its campaign.
 */

/** What one message can add. An analysis already bounds its fingerprints and indicators. */
export const MAX_RECIPIENTS = 500;
export const MAX_SUBJECT_LENGTH = 200;
/** No server delivers to a longer one (RFC 5321 §4.5.3.1). */
const MAX_ADDRESS_LENGTH = 320;
const MAX_DRILL_VALUES = 100;
const ID_DIGITS = 20;

/** @type {readonly never[]} */
const NONE = [];

export class Campaigns {
  /** @type {Member[]} */
  #members = [];
  /** @type {Map<string, Member>} */
  #byFingerprint = new Map();

  /**
   * @param {EmlAnalysis} analysis
   * @param {string} file
   * @returns {{ recipientsLeftOut: number }}
   */
  add(analysis, file) {
    const { verdict: { level, score, category }, fingerprints, file: { sha256: digest } } = analysis;
    const { message, wrappers } = unwrap(analysis);
    const { senders, recipients, reporters } = partiesOf(message, wrappers);
    const isDrill = category === "simulation";
    /** @type {Member} */
    const member = {
      file,
      digest,
      level,
      score,
      category,
      subject: clip(message.message.subject),
      senders: compact(senders),
      recipients: compact(recipients.slice(0, MAX_RECIPIENTS)),
      reporters: compact(reporters),
      seenMs: timeOf([message, ...wrappers]),
      indicators: isDrill ? NONE : compact(analysis.indicators),
      drillValues: isDrill ? valuesOf(message) : NONE,
      parent: null,
    };
    this.#members.push(member);
    // Copies of one file belong together, even when it is too bare to have a fingerprint.
    for (const fingerprint of fingerprints.length > 0 ? fingerprints : [digest]) {
      const relative = this.#byFingerprint.get(fingerprint);
      if (relative) unite(member, relative);
      else this.#byFingerprint.set(fingerprint, member);
    }
    return { recipientsLeftOut: recipients.length - member.recipients.length };
  }

  /**
   * Worst first, then largest first. Nothing depends on the order in which messages were added.
   * @returns {Campaign[]}
   */
  list() {
    return [...Map.groupBy(this.#members, rootOf).values()].map(describe)
      .sort((a, b) => b.score - a.score || b.count - a.count || compare(a.id, b.id));
  }
}

/** @type {(keyof Campaign)[]} */
const COLUMNS = [
  "id",
  "count",
  "level",
  "score",
  "category",
  "subject",
  "senders",
  "recipients",
  "reporters",
  "first_seen",
  "last_seen",
  "indicators",
  "files",
];
/** Neither a comma nor a semicolon, at which some spreadsheet would start a cell. */
const SEPARATOR = " | ";

/**
 * The cells of a CSV export: the header, then a row for each campaign.
 * @param {Iterable<Campaign>} campaigns
 * @returns {Generator<string[]>}
 */
export function* tableOf(campaigns) {
  yield COLUMNS;
  for (const campaign of campaigns) {
    const cells = { ...campaign, indicators: campaign.indicators.map(({ defanged }) => defanged) };
    yield COLUMNS.map((column) => [cells[column] ?? ""].flat().join(SEPARATOR));
  }
}

/** @param {Member} member */
function rootOf(member) {
  let root = member;
  while (root.parent) {
    // Halving the path keeps later walks short.
    root.parent = root.parent.parent ?? root.parent;
    root = root.parent;
  }
  return root;
}

/** @param {Member} a @param {Member} b */
function unite(a, b) {
  const [root, other] = [rootOf(a), rootOf(b)];
  if (root !== other) root.parent = other;
}

/**
 * The message that was reported, and the reports round it, innermost first.
 * @param {AnyMessage} analysis
 */
function unwrap(analysis) {
  const wrappers = [];
  let message = analysis;
  while (message.reported) {
    wrappers.unshift(message);
    message = message.attached_messages[message.reported.index];
  }
  return { message, wrappers };
}

/** @param {AnyMessage} message @param {AnyMessage[]} wrappers */
function partiesOf(message, wrappers) {
  const { from, to, cc } = message.message;
  const forwarders = addressesOf(wrappers.map(({ reported }) => reported?.reporter));
  // An analysis lists its outer sender only when that is an outsider under suspicion, who must not be spared as a reporter.
  const accused = forwarders.filter((address) => wrappers.some((wrapper) => accuses(wrapper, address)));
  const reporters = forwarders.filter((address) => !accused.includes(address));
  const named = addressesOf([...to, ...cc]);
  // A bounce comes from a server, which was never a recipient.
  const isReturned = "origin" in message && message.origin === "returned";
  const recipients = named.length > 0 || isReturned ? named : reporters.slice(0, 1);
  return { senders: [...addressesOf([from]), ...accused], recipients, reporters };
}

/** @param {AnyMessage} message @param {string} address */
function accuses({ indicators }, address) {
  return indicators.some(({ value }) => value.toLowerCase() === address);
}

/** @param {({ address: string | null } | null | undefined)[]} mailboxes */
function addressesOf(mailboxes) {
  const addresses = mailboxes.map((mailbox) => mailbox?.address?.toLowerCase() ?? "");
  return [...new Set(addresses.filter(({ length }) => length > 0 && length <= MAX_ADDRESS_LENGTH))];
}

/**
 * A receiver's clock comes before any Date line, which the sender writes and a forward quotes without its zone.
 * @param {AnyMessage[]} messages Innermost first.
 */
function timeOf(messages) {
  const dates = [
    ...messages.map(({ routing }) => routing.hops.findLast(({ date }) => date)?.date),
    ...messages.map(({ message }) => message.date),
  ];
  return dates.map((date) => Date.parse(date ?? "")).find(Number.isFinite) ?? Infinity;
}

/** @param {AnyMessage} message */
function valuesOf({ message, links, attachments }) {
  const values = [
    ...addressesOf([message.from, message.reply_to]).flatMap((address) => [address, address.replace(/^.*@/, "")]),
    ...links.flatMap(({ host, base_domain: domain }) => [host, domain]),
    ...attachments.flatMap(({ sha256 }) => sha256 ?? []),
  ];
  return [...new Set(values)].slice(0, MAX_DRILL_VALUES);
}

/** @param {Member[]} members @returns {Campaign} */
function describe(members) {
  members.sort((a, b) => compare(a.seenMs, b.seenMs) || compare(a.digest, b.digest));
  const reporters = union(members.map(({ reporters }) => reporters));
  const drillValues = new Set(members.flatMap(({ drillValues }) => drillValues));
  /** @param {Indicator} indicator */
  const isOfDrill = ({ type, value }) =>
    drillValues.size > 0 && drillValues.has(type === "url" ? URL.parse(value)?.hostname ?? "" : value.toLowerCase());
  // A forward loses the proof of a simulation, so it is known by its values. A lure that borrows the text has others.
  const real = members.filter(({ category, senders, indicators }) =>
    category !== "simulation" && !(drillValues.has(senders[0]) && indicators.every(isOfDrill))
  );
  const worstFirst = (real.length > 0 ? real : members).toSorted((a, b) => b.score - a.score);
  const { level, score, category } = worstFirst[0];
  const spared = new Set(reporters);
  /** @type {Map<string, Indicator>} */
  const indicators = new Map();
  for (const indicator of worstFirst.flatMap(({ indicators }) => indicators)) {
    const { value } = indicator;
    if (!indicators.has(value) && !spared.has(value.toLowerCase()) && !isOfDrill(indicator)) {
      indicators.set(value, indicator);
    }
  }
  const times = members.map(({ seenMs }) => seenMs).filter(Number.isFinite);
  return {
    // Of the earliest message, so that later mail leaves it as it is.
    id: `cmp_${members[0].digest.slice(0, ID_DIGITS)}`,
    count: members.length,
    level,
    score,
    category: real.length > 0 ? category : "simulation",
    subject: worstFirst.find(({ subject }) => subject)?.subject ?? "",
    senders: union(members.map(({ senders }) => senders)),
    recipients: union(members.map(({ recipients }) => recipients)),
    reporters,
    first_seen: isoOf(times.at(0)),
    last_seen: isoOf(times.at(-1)),
    indicators: [...indicators.values()].sort((a, b) => compare(a.type, b.type) || compare(a.value, b.value)),
    files: members.map(({ file }) => file).sort(),
  };
}

/** @param {(readonly string[])[]} lists */
function union(lists) {
  return [...new Set(lists.flat())].sort();
}

/** @param {number | undefined} ms */
function isoOf(ms) {
  return ms === undefined ? null : new Date(ms).toISOString();
}

/** By code unit, which no locale changes. @template {string | number} T @param {T} a @param {T} b */
function compare(a, b) {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A copy without the spare room of an array that has grown. @template T @param {T[]} items @returns {readonly T[]} */
function compact(items) {
  return items.length > 0 ? items.slice() : NONE;
}

/** Copies the start, because a slice would keep the whole text alive. @param {string} subject */
function clip(subject) {
  if (subject.length <= MAX_SUBJECT_LENGTH) return subject;
  return [...[...subject.slice(0, 2 * MAX_SUBJECT_LENGTH)].slice(0, MAX_SUBJECT_LENGTH - 1), "…"].join("");
}
