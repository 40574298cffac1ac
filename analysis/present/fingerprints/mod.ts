/**
 * Strings that the messages of one campaign share. Grouping is transitive, so one false join costs more than a miss.
 * A lure can copy an honest notice word for word: their texts are therefore kept apart, and meet only at one link.
 */
import { hash } from "node:crypto";
import { baseDomain } from "../../common/mod.ts";
import type { Scene } from "../../observe/mod.ts";
import type { AnyMessage, Attachment, Entry } from "../../schema.ts";
import { type Action, placeOf } from "./places.ts";
import { readTitle } from "./sentences.ts";
import { readTextKeys, type TextKeys } from "./text_keys.ts";

/** Changes with anything that changes a fingerprint, so that those of two releases are not taken for comparable. */
const VERSION = "f1";
const MAX_FINGERPRINTS = 16;
const MAX_FILES = 4;
const HEX_DIGITS = 24;

interface Described {
  scene: Scene;
  result: Pick<AnyMessage, "verdict" | "indicators" | "intents">;
}

/**
 * Whether it is filed with the lures. A `low` request is too when its sender failed the checks, or when an inline
 * forward has lost them, unless it leads only where that sender would.
 */
function isDoubted({ scene: { actions, sender, message }, result }: Described): boolean {
  if (result.verdict.level !== "low") return true;
  if (!(message.isRebuilt || sender.isForged) || !result.intents.length) return false;
  if (!actions.length) return !sender.hasEstablishedDomain;
  return actions.some(({ owner }) => owner === "stranger" || owner === "open");
}

function blamedLink({ scene: { lureLinks, actions }, result }: Described): Action | undefined {
  const blamed = new Set(result.indicators.map(({ value }) => value));
  return [...lureLinks.links, ...actions].find(({ owner, host, landing, link }) =>
    owner !== "vouched" && [host, landing.href, link.url].some((value) => blamed.has(value))
  );
}

function stemOf(filename: string | null): string {
  return readTitle(filename?.replace(/^.*\/|[\d._-]+/g, " ") ?? "").join(" ");
}

/** Unrelated archives can pack the same stock program or library, so an entry's name must agree too. */
function dangerousFiles({ scene, result }: Described): string[] {
  const blamed = new Set(result.indicators.map(({ value }) => value));
  const isDangerous = ({ sha256, size, dangerous }: Attachment | Entry) =>
    !!sha256 && !!size && (dangerous || blamed.has(sha256));
  const files = scene.attachments.map(({ attachment }) => attachment);
  const entries = files.flatMap(({ entries }) => entries.filter(isDangerous)).slice(0, MAX_FILES);
  return [
    ...files.filter(isDangerous).map(({ sha256 }) => sha256!),
    ...entries.map(({ sha256, name }) => `${sha256} ${stemOf(name)}`),
  ].slice(0, MAX_FILES);
}

/** For a message that is only a picture or a file. A logo goes with any subject, so the subject must agree too. */
function wordlessKeys({ attachments, sender }: Scene, { subject }: TextKeys): string[] {
  const [largest] = attachments.map(({ attachment }) => attachment).sort((a, b) => b.size - a.size);
  if (!largest?.size || (largest.inline && !subject)) return [];
  const name = largest.inline ? "" : stemOf(largest.filename);
  const byName = name && subject && sender.name ? [`${subject}|${sender.nameWords}|${name}`] : [];
  return [`${subject}|${largest.sha256}`, ...byName];
}

function keysOfLure(described: Described, text: TextKeys): string[] {
  const { scene } = described, blamed = blamedLink(described), place = blamed && placeOf(blamed);
  const link = described.result.verdict.level === "low" ? scene.lureLinks.links[0] : blamed;
  const keys = text.whole.length ? [...text.whole, ...text.around] : wordlessKeys(scene, text);
  // A link that is not blamed may be a signature's, so the subject must agree too.
  const suspected = text.subject && scene.lureLinks.links[0] && placeOf(scene.lureLinks.links[0]);
  if (suspected) keys.push(`${text.subject}|${suspected}`);
  return [
    ...keys.map((key) => `lure ${key}`),
    ...keysWithLink(text, link),
    ...place ? [`place ${place}`] : [],
    ...dangerousFiles(described).map((digest) => `file ${digest}`),
  ];
}

/** The same words that lead to the same place are one message, whatever each copy scored. */
function keysWithLink({ whole }: TextKeys, link: Action | undefined): string[] {
  const place = link && placeOf(link);
  return place ? whole.map((key) => `link ${place} ${key}`) : [];
}

function keysOfQuietMail({ scene }: Described, text: TextKeys): string[] {
  const { sender, recipient, lureLinks: { links: [link] } } = scene, domain = baseDomain(sender.domain);
  if (!text.whole.length) return wordlessKeys(scene, text).map((key) => `quiet ${key}`);
  // An unknown domain is easily changed, and the name is what its reader sees.
  const isKnown = sender.hasEstablishedDomain || recipient.organisation.includes(domain);
  const author = isKnown ? domain : sender.nameWords.join(" ") || sender.address;
  return [...text.whole.map((key) => `quiet ${author} ${link?.host ?? ""} ${key}`), ...keysWithLink(text, link)];
}

export function listFingerprints(described: Described): string[] {
  const text = readTextKeys(described.scene, described.result.intents);
  const keys = isDoubted(described) ? keysOfLure(described, text) : keysOfQuietMail(described, text);
  return [...new Set(keys)].slice(0, MAX_FINGERPRINTS)
    .map((key) => `${VERSION}-${hash("sha256", key, "hex").slice(0, HEX_DIGITS)}`);
}
