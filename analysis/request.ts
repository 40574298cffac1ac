import type { Lang } from "../lang.ts";
import type { BlockList, Organisation, PackedPolicy } from "./policy/mod.ts";
import type { Verified } from "./schema.ts";
import type { Section } from "./vocabulary.ts";

/** Everything but the bytes that an analysis depends on. */
export interface AnalysisOptions {
  id: string;
  createdAt: string;
  filename: string | null;
  /** The message came as text, so its bytes are UTF-8 whatever charset it declares. */
  isText?: boolean;
  lang: Lang;
  include: readonly Section[];
  organisation?: Organisation;
  /** Its domains and trusted receivers add to `organisation`. */
  policy?: PackedPolicy;
  /** The outcome of the checks over DNS, which come before the analysis. */
  verified?: Verified;
}

/** What is too large to travel with each message. Plain data, which workers share. */
export interface Tables extends Lists {
  /** The weights of the intent model. */
  model: ArrayBufferLike;
}

/** The tables that an operator loads, and that change while a server runs. */
export interface Lists {
  /** The table that `EstablishedDomains` reads, when there is a list. */
  established?: ArrayBufferLike | null;
  /** The server's block lists, in the order of their names, which `BlockLists` reads. */
  blocked?: readonly BlockList[];
}
