import type { Verified, VerifiedCheck } from "../schema.ts";

export const RECORD_TYPES = ["TXT", "MX", "A", "AAAA", "PTR"] as const;

export interface Question {
  name: string;
  type: typeof RECORD_TYPES[number];
}

/** Records in the forms of `node:dns`, or why there can be no answer. No record means that none exists. */
export type Answer =
  | { records: (string | string[] | { priority: number; exchange: string })[]; nameExists: boolean }
  | { trouble: string };

/** What SPF and DMARC are checked against. */
export interface Origin {
  ip: string | null;
  helo: string | null;
  /** Empty for a bounce, null when the file does not say. */
  sender: string | null;
  authors: string[];
  /** False when the file cannot show whether a signature was valid. */
  isAsSigned: boolean;
}

export interface SignatureChecks {
  /** One for each signature, or one that says why there is none. */
  dkim: VerifiedCheck[];
  arc: VerifiedCheck;
}

/** A verification between two rounds. It crosses threads, so it holds plain data only. */
export interface Progress {
  /** By `keyOf` the question. */
  answers: Map<string, Answer>;
  /** Set once the signatures are settled, so that later rounds do not read the message again. */
  settled?: { origin: Origin; signatures: SignatureChecks };
}

export type Round = { verified: Verified } | { questions: Question[]; progress: Progress };

export function keyOf({ name, type }: Question): string {
  return `${type} ${name}`;
}
