import type { Localized } from "../../lang.ts";
import type { FoundLink } from "../links/mod.ts";
import type { FindingKind } from "../vocabulary.ts";
import type { Budget } from "../common/mod.ts";

/** A file inside a file. */
export interface Member {
  /** Its path. An embedded object may have none. */
  name: string | null;
  /** As declared, unpacked. */
  size?: number;
  encrypted?: boolean;
  /** Unpacks it through the budget. Absent, or null, when it cannot be read; the caller then says so. It may throw. */
  read?(): Uint8Array | null;
}

/** Where an inspector reports what it sees in one file. Every list behind it is bounded. */
export interface Inspection {
  readonly name: string | null;
  readonly budget: Budget;
  /** It joins the message's links. */
  link(found: FoundLink): void;
  /** `detail` is a short quotation or name from the file, in no language. */
  finding(kind: FindingKind, detail: string): void;
  /** What a reader would read there, for the wording rules. */
  text(text: string): void;
  /** Lists a member and inspects it in turn. False when the budget allows no more: stop then. */
  member(member: Member): boolean;
  /** Inspects a part of this same file, such as a picture or an HTML body, without listing it. */
  part(bytes: Uint8Array): void;
  /** Says what was not inspected, as a phrase that follows the file's name. An amount that is `excessive` scores. */
  skipped(what: Localized, options?: { excessive: boolean }): void;
}

/** Synchronous and static. It may throw on damage: what it reported so far is kept, and the rest is noted as skipped. */
export type Inspector = (bytes: Uint8Array, inspection: Inspection) => void;
