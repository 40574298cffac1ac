/** The ways in which one entry of an inventory names its software. */
import type { Localized } from "../../lang.ts";
import type { Component } from "./component.ts";
import { readCpe } from "./cpe.ts";
import { readPurl } from "./purl.ts";

const MAX_FIELD_LENGTH = 2000;

/** The most exact first, or the reason why there is none. */
export type Readings = { components: Component[]; reason: null } | { components: []; reason: Localized };

const REASONS = {
  notObject: { en: "A component must be an object.", fr: "Un composant doit être un objet." },
  unnamed: { en: 'It has no "cpe", "purl" or "product".', fr: "Il n'a ni « cpe », ni « purl », ni « product »." },
  cpe: {
    en: 'Its "cpe" is not of the form cpe:2.3:a:vendor:product:version.',
    fr: "Son « cpe » n'a pas la forme cpe:2.3:a:éditeur:produit:version.",
  },
  purl: {
    en: 'Its "purl" is not of the form pkg:type/name@version.',
    fr: "Son « purl » n'a pas la forme pkg:type/nom@version.",
  },
} satisfies Record<string, Localized>;

const FIELDS = ["cpe", "purl", "product", "name", "vendor", "group", "version"] as const;

export function readEntry(entry: unknown): Readings {
  if (typeof entry !== "object" || entry === null || Array.isArray(entry)) return unreadable(REASONS.notObject);
  const texts: Partial<Record<typeof FIELDS[number], string>> = {};
  for (const field of FIELDS) {
    const value = (entry as Record<string, unknown>)[field] ?? "";
    // As a number, 1.10 has already become 1.1.
    const text = Number.isSafeInteger(value) ? String(value) : value;
    if (typeof text !== "string" || text.length > MAX_FIELD_LENGTH) return unreadable(notText(field));
    if (text.trim()) texts[field] = text.trim();
  }
  const { cpe, purl, name, product = name, vendor = null, group, version } = texts;
  const exact = [cpe && readCpe(cpe), purl && readPurl(purl)].flatMap((each) => each || []);
  if (exact.length) {
    return {
      components: exact.map((each) => ({ ...each, version: oneVersion(each.version ?? version) })),
      reason: null,
    };
  }
  if (!product) return unreadable(cpe ? REASONS.cpe : purl ? REASONS.purl : REASONS.unnamed);
  const named: Component = { vendor, product, version: oneVersion(version), form: "name" };
  // CycloneDX's group is a package's namespace.
  return { components: [group && !vendor ? { ...named, form: "purl", namespace: group } : named], reason: null };
}

/** `2.*` names a whole line, whose members differ. */
function oneVersion(version: string | undefined): string | null {
  return !version || /\*|\.x\b/i.test(version) ? null : version;
}

function unreadable(reason: Localized): Readings {
  return { components: [], reason };
}

function notText(field: string): Localized {
  return {
    en: `Its "${field}" must be text of at most ${MAX_FIELD_LENGTH} characters.`,
    fr: `Son « ${field} » doit être un texte de ${MAX_FIELD_LENGTH} caractères au plus.`,
  };
}
