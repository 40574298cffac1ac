import type { FAMILIES } from "./families.ts";

export type LureFamily = keyof typeof FAMILIES;

export interface Wording {
  /** A quotation for each family found in the subject or the sender's own words. */
  lures: Partial<Record<LureFamily, string>>;
  /** A quotation for each distinct deadline or threat. */
  urgency: string[];
  own: string;
  quoted: string;
  /** The authors that the quoted history names, in lower case. */
  quotedFrom: string[];
  isReplySubject: boolean;
  isForwardSubject: boolean;
  hasQuotedHeaders: boolean;
  phoneNumbers: string[];
  wallets: string[];
  archivePassword: string | null;
  /** Lure words, folded, that held invisible characters or look-alike letters. */
  saltedWords: string[];
}
