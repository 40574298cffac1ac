import type { Localized } from "../../lang.ts";

/** Something that the analysis left out. */
export interface Omission {
  /** Says what, and names the limit. May quote the message: it is defanged when shown. */
  what: Localized;
  /** True for an amount that honest mail never reaches, which scores so that padding buys nothing. */
  excessive?: boolean;
  /** True when it comes from an attached message. */
  isInherited?: boolean;
}

/** Names the file that something was left out of. */
export function about(label: string, { en, fr }: Localized): Localized {
  return { en: `${label}: ${en}`, fr: `${label} : ${fr}` };
}

/** A message of 1,000 corrupt parts needs no 1,000 notes. */
const MAX_OMISSIONS = 50;

/** Collects what soft limits and unreadable content kept out of one analysis. */
export class Omissions {
  #byText = new Map<string, Omission>();

  add(omission: Omission): void {
    const { what, excessive } = omission;
    const room = excessive ? 2 * MAX_OMISSIONS : MAX_OMISSIONS;
    if (this.#byText.size < room && !this.#byText.get(what.en)?.excessive) this.#byText.set(what.en, omission);
  }

  /** Evidence shows only the first few, so the message's own come before those of the messages in it. */
  get list(): Omission[] {
    return [...this.#byText.values()].sort((a, b) => Number(a.isInherited ?? false) - Number(b.isInherited ?? false));
  }
}

/** The omission of a message that is only headers. */
export const NO_BODY: Localized = {
  en: "The message has headers and no body, so its text, links and files are unknown",
  fr: "Le message a des en-têtes et pas de corps : son texte, ses liens et ses fichiers sont inconnus",
};
