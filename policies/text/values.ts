/** The single values of a policy. Each is text until it is read here. */
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { type Entry, type EntryKind, MAX_ENTRY_LENGTH, readEntry, type Sharing } from "../../analysis/contract.ts";
import type { Localized } from "../../lang.ts";
import { quote } from "./faults.ts";
import { MAX_NAME_LENGTH, MAX_POINTS, MAX_RULE_ID_LENGTH, MIN_SIMULATION_PREFIX } from "./limits.ts";
import { reject } from "./shapes.ts";

const KIND_NAMES: Record<EntryKind, Localized> = {
  domain: { en: "a domain", fr: "un domaine" },
  url: { en: "a URL", fr: "une URL" },
  email: { en: "an email address", fr: "une adresse électronique" },
  ip: { en: "an IP address or range", fr: "une adresse ou une plage IP" },
  hash: { en: "an MD5, SHA-1 or SHA-256 hash", fr: "une empreinte MD5, SHA-1 ou SHA-256" },
};

const SHARING_REASONS: Record<Sharing, Localized> = {
  free_mail: {
    en: "is a free-mail domain: anyone can have an address there.",
    fr: "est une messagerie ouverte à tous : n'importe qui peut y avoir une adresse.",
  },
  public_suffix: {
    en: "is a public suffix: name a domain under it.",
    fr: "est un suffixe public : indiquez un domaine qui en dépend.",
  },
  platform: {
    en: "is a public suffix that a platform's customers share: name one subdomain.",
    fr: "est un suffixe public que partagent les clients d'une plateforme : indiquez un sous-domaine.",
  },
};

const ENTRIES_PER_TURN = 1000;

/** What each text of a policy is as an entry, if it is one. */
export type Entries = ReadonlyMap<string, Entry | null>;

/** The costly part of a check, done ahead and in turns, since zod cannot pause. */
export async function readEntries(texts: Iterable<string>): Promise<Entries> {
  const entries = new Map<string, Entry | null>();
  for (const text of texts) if (entries.set(text, readEntry(text)).size % ENTRIES_PER_TURN === 0) await setImmediate();
  return entries;
}

/** Why an entry of the right kind will not do, or null. */
export type Objection = (entry: Entry) => Localized | null;

export function entry(
  kinds: readonly EntryKind[],
  { entries, object }: { entries: Entries; object?: Objection },
): z.ZodType<string> {
  return z.string().meta({ maxLength: MAX_ENTRY_LENGTH }).transform((text, context) => {
    const read = entries.get(text) ?? null;
    if (!read || !kinds.includes(read.kind)) return reject(context, () => wrongKind(text, { kinds, read }));
    const reason = object?.(read);
    if (!reason) return read.value;
    return reject(context, () => ({ en: `${quote(text)} ${reason.en}`, fr: `${quote(text)} ${reason.fr}` }));
  });
}

function wrongKind(text: string, { kinds, read }: { kinds: readonly EntryKind[]; read: Entry | null }): Localized {
  const names = kinds.map((kind) => KIND_NAMES[kind]), found = read && KIND_NAMES[read.kind];
  return {
    en: `Expected ${names.map(({ en }) => en).join(" or ")}, and found ${found ? `${found.en}, ` : ""}${quote(text)}.`,
    fr: `Il faut ${names.map(({ fr }) => fr).join(" ou ")}, et non ${found ? `${found.fr}, ` : ""}${quote(text)}.`,
  };
}

export function whenShared(sharingOf: (domain: string) => Sharing | null): Objection {
  return ({ kind, value }) => {
    const sharing = kind === "domain" && sharingOf(value);
    return sharing ? SHARING_REASONS[sharing] : null;
  };
}

export function whenWide({ value }: Entry): Localized | null {
  const least = MIN_SIMULATION_PREFIX[value.includes(":") ? "v6" : "v4"];
  if (Number(value.split("/")[1] ?? least) >= least) return null;
  return {
    en: `is too wide to prove a sender: use /${least} or narrower.`,
    fr: `est trop large pour prouver un expéditeur : prenez /${least} ou plus étroit.`,
  };
}

/** A text that `read` turns into its value, or into null when it is not `expected`. */
function word<T>(read: (text: string) => T | null, expected: Localized): z.ZodType<T> {
  return z.string().transform((text, context) =>
    read(text.trim()) ?? reject(context, () => ({
      en: `Expected ${expected.en}, and found ${quote(text)}.`,
      fr: `Il faut ${expected.fr}, et non ${quote(text)}.`,
    }))
  );
}

export const points: z.ZodType<number> = word(
  (text) => /^\+?\d+(?:\.0{1,2})?$/.test(text) && Number(text) <= MAX_POINTS ? Number(text) : null,
  { en: `a whole number from 0 to ${MAX_POINTS}`, fr: `un nombre entier de 0 à ${MAX_POINTS}` },
).meta({ type: "integer", minimum: 0, maximum: MAX_POINTS });

const RULE_ID = new RegExp(`^[a-z0-9_]{1,${MAX_RULE_ID_LENGTH}}$`);

export const ruleId: z.ZodType<string> = word((text) => RULE_ID.test(text) ? text : null, {
  en: `at most ${MAX_RULE_ID_LENGTH} lower-case letters, digits or underscores`,
  fr: `au plus ${MAX_RULE_ID_LENGTH} minuscules, chiffres ou tirets bas`,
}).meta({ pattern: RULE_ID.source });

/** An authserv-id need not be a domain (RFC 8601 §2.5). */
export function receiver(isSuffix: (domain: string) => boolean): z.ZodType<string> {
  return word((text) => {
    const read = readEntry(text);
    if (read?.kind === "domain") return isSuffix(read.value) ? null : read.value;
    return /^[\w.-]{1,253}$/.test(text) ? text.toLowerCase() : null;
  }, { en: "a server's name such as mx.corp.example", fr: "un nom de serveur tel que mx.corp.example" });
}

/** RFC 5322 §3.6.8. */
const FIELD_NAME = new RegExp(`^([!-9;-~]{0,${MAX_NAME_LENGTH}}):?$`);

export const fieldName: z.ZodType<string> = word((text) => FIELD_NAME.exec(text)?.[1] ?? null, {
  en: "a header's name with no value, such as X-Drill",
  fr: "un nom d'en-tête sans valeur, tel que X-Drill",
});
