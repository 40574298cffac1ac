/** Keeps a response under 5 MB when many limits are reached at once. Each has its own bound; their sum is larger. */
import { Buffer } from "node:buffer";
import type { Omissions } from "../common/mod.ts";
import type { AttachedMessage } from "../schema.ts";
import { type Risk, RISKS } from "../vocabulary.ts";

/** Leaves room for the subject, the addresses, the route and the verdict. */
export const MAX_LIST_BYTES = 3_000_000;
/** At every depth together. The others are analysed all the same, and their observables listed. */
export const MAX_SHOWN_MESSAGES = 10;
/** Of those together. A message's indicators are never trimmed, so their number alone does not bound them. */
const MAX_SHOWN_BYTES = 1_000_000;
/** With fewer items, of the largest size, the lists cannot be over the limit. */
const SAFE_ITEM_COUNT = 60;

type Lists = Pick<AttachedMessage, "links" | "observables" | "attachments">;

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function halve<T>(list: T[], rank: (item: T) => number): void {
  const kept = new Set(list.toSorted((a, b) => rank(b) - rank(a)).slice(0, list.length >> 1));
  const remaining = list.filter((item) => kept.has(item));
  list.length = 0;
  for (const item of remaining) list.push(item);
}

function mayBeLarge({ links, observables, attachments }: Lists): boolean {
  const linkText = links.reduce((sum, link) => sum + link.url.length + link.displayed_texts.join("").length, 0);
  const files = attachments.reduce((sum, { entries, findings }) => sum + 1 + entries.length + findings.length, 0);
  return files > SAFE_ITEM_COUNT || linkText > 50_000 || observables.total > 10 * SAFE_ITEM_COUNT;
}

/** Halves the largest list, keeping its riskiest items, until they all fit in `maxBytes`. */
export function trimLists(lists: Lists, { maxBytes, omissions }: { maxBytes: number; omissions: Omissions }): void {
  if (maxBytes >= MAX_LIST_BYTES && !mayBeLarge(lists)) return;
  if (sizeOf(lists) <= maxBytes) return;
  // A copy is cut, since an indicator is put back from the original once the verdict is known.
  const observables = lists.observables = structuredClone(lists.observables);
  // So are the files' entries, which the verdict still reads.
  const attachments = lists.attachments = lists.attachments.map((file) => ({ ...file, entries: [...file.entries] }));
  const { links } = lists, { urls, domains, ips, emails, hashes } = observables;
  const byRisk = ({ risk }: { risk: Risk }) => RISKS.indexOf(risk);
  const parts = [
    ...[links, urls, domains, ips, emails, hashes].map((list) => ({
      list,
      cut: () => halve<{ risk: Risk }>(list, byRisk),
    })),
    {
      list: attachments,
      cut() {
        const long = attachments.filter(({ entries }) => entries.length > 10);
        for (const { entries } of long) halve(entries, ({ dangerous }) => Number(dangerous));
        if (!long.length) halve(attachments, ({ findings }) => findings.length);
      },
    },
  ].map((part) => ({ ...part, size: sizeOf(part.list) }));
  while (parts.reduce((sum, { size }) => sum + size, 0) > maxBytes) {
    const largest = parts.reduce((a, b) => b.size > a.size ? b : a);
    largest.cut();
    largest.size = sizeOf(largest.list);
    omissions.add({
      what: {
        en: "The least risky items of the longest lists are not shown, to keep the response under 5 MB",
        fr: "Les éléments les moins risqués des plus longues listes sont omis, pour garder la réponse sous 5 Mo",
      },
    });
  }
  observables.total = urls.length + domains.length + ips.length + emails.length + hashes.length;
}

function countMessages({ attached_messages: inner }: AttachedMessage): number {
  return inner.reduce((sum, message) => sum + countMessages(message), 1);
}

/** The worst attached messages that fit in `room` and `MAX_SHOWN_BYTES` with all that they hold, in their own order. */
export function worstMessages(
  attached: AttachedMessage[],
  { worst, room, omissions }: { worst: AttachedMessage | null; room: number; omissions: Omissions },
): AttachedMessage[] {
  const worstFirst = attached.toSorted((a, b) => b.verdict.score - a.verdict.score || +(b === worst) - +(a === worst));
  let bytes = 0;
  const kept = new Set(
    worstFirst.filter((message) =>
      (room -= countMessages(message)) >= 0 && (bytes += sizeOf(message)) <= MAX_SHOWN_BYTES
    ),
  );
  if (kept.size === attached.length) return attached;
  omissions.add({
    what: {
      en: `All ${attached.length} attached messages were analysed, and only the worst ${kept.size} are shown`,
      fr: `Les ${attached.length} messages joints ont été analysés, et seuls les ${kept.size} pires sont montrés`,
    },
  });
  return attached.filter((message) => kept.has(message));
}
