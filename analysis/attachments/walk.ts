/** Goes through one attachment and the files inside it, and gathers what the inspectors report. */
import { createHash } from "node:crypto";
import type { Localized } from "../../lang.ts";
import { about, type Budget, type Digests, digestsOf, type Ledger, type Limit, truncate } from "../common/mod.ts";
import type { FoundLink } from "../links/mod.ts";
import type { Entry, Finding } from "../schema.ts";
import type { FindingKind } from "../vocabulary.ts";
import { ENTRIES, MAX_DEPTH, takeMessage } from "./limits.ts";
import { detectType } from "./detect.ts";
import { FILE_TYPES, type FileType } from "./file_types.ts";
import { identify, type Identity } from "./identity.ts";
import type { Inspection, Member } from "./inspection.ts";
import { DecoderNotLoaded } from "./inspectors/images/mod.ts";
import { boundedName } from "./names.ts";
import { INSPECTORS } from "./registry.ts";

/** Counted by kind, so that a flood of one cannot hide another. */
const MAX_FINDINGS_PER_KIND = 10;
const MAX_DETAIL_LENGTH = 300;

const LINKS: Limit = {
  amount: 20_000,
  honest: 20_000,
  name: { en: "20,000 links in files", fr: "20 000 liens dans des fichiers" },
};
const FILE_TEXT: Limit = {
  amount: 2_000_000,
  name: { en: "2 million characters of text in files", fr: "2 millions de caractères de texte dans des fichiers" },
};

const DAMAGED = { en: "it is damaged, and was read only in part", fr: "il est endommagé, et n'a été lu qu'en partie" };
const ENCRYPTED = { en: "its encrypted content", fr: "son contenu chiffré" };
const UNREADABLE = { en: "some members cannot be unpacked", fr: "certains éléments ne peuvent pas être extraits" };
const TOO_DEEP = {
  en: `files nested more than ${MAX_DEPTH} deep`,
  fr: `fichiers imbriqués sur plus de ${MAX_DEPTH} niveaux`,
};

/** A finding, with the type of the file that it was made in. */
export interface TypedFinding extends Finding {
  type: FileType | null;
}

export interface InspectionScope extends Ledger {
  /** Told of each error that an inspector throws, so that a fuzzer can tell a bug from damage. */
  onDamage?: (error: unknown) => void;
  /** How many files and messages enclose this one. */
  depth: number;
  /** Members get only a SHA-256, unless something could match their MD5 or SHA-1. */
  needsAllDigests?: boolean;
  /** The SHA-256 of the pictures of this message in which nothing was found. */
  blankPictures: Set<string>;
}

interface Place {
  /** Null for the attachment itself. */
  path: string | null;
  name: string | null;
  type: FileType | null;
  depth: number;
}

export class Walk {
  readonly entries: Entry[] = [];
  readonly memberDigests: (Partial<Digests> & { path: string })[] = [];
  readonly findings: TypedFinding[] = [];
  readonly links: FoundLink[] = [];
  readonly messages: (Place & { bytes: Uint8Array })[] = [];
  text = "";
  #label: string;
  #scope: InspectionScope;
  #budget: Budget;

  /** `label` names the attachment in evidence. */
  constructor(label: string, scope: InspectionScope) {
    this.#label = label;
    this.#scope = scope;
    this.#budget = scope.budget.reportingTo(({ what, excessive }) => this.skip(what, excessive));
  }

  start(bytes: Uint8Array, { identity, name }: { identity: Identity; name: string | null }): void {
    const place = { path: null, name, type: identity.type, depth: this.#scope.depth };
    for (const [kind, detail] of identity.findings) this.#find(place, { kind, detail });
    this.#open(bytes, place);
  }

  skip(what: Localized, excessive = false): void {
    this.#scope.omissions.add({ what: about(this.#label, what), excessive });
  }

  #open(bytes: Uint8Array, place: Place): void {
    const isMessage = place.type === "eml" || place.type === "msg";
    const inspect = place.type && INSPECTORS[place.type];
    if (!inspect && !isMessage) return;
    if (place.depth > MAX_DEPTH) return this.skip(TOO_DEEP, true);
    if (!inspect) return this.#addMessage(bytes, place);
    try {
      inspect(bytes, this.#inspectionAt(place));
    } catch (error) {
      if (error instanceof DecoderNotLoaded) throw error;
      this.#scope.onDamage?.(error);
      this.skip(DAMAGED);
    }
  }

  #addMessage(bytes: Uint8Array, place: Place): void {
    if (takeMessage(this.#budget, bytes)) this.messages.push({ ...place, bytes });
  }

  #inspectionAt(place: Place): Inspection {
    const foundIn = place.path === null ? this.#label : boundedName(`${this.#label}/${place.path}`);
    return {
      name: place.name,
      budget: this.#budget,
      link: (found) => this.#budget.take(LINKS) && this.links.push({ ...found, foundIn }),
      finding: (kind, detail) => this.#find(place, { kind, detail }),
      text: (text) => {
        const length = this.#budget.takeUpTo(FILE_TEXT, text.length);
        if (length) this.text += `${text.slice(0, length)}\n`;
      },
      member: (member) => this.#addMember(member, place),
      part: (bytes) => this.#open(bytes, { ...place, type: detectType(bytes), depth: place.depth + 1 }),
      skipped: (what, options) => this.skip(what, options?.excessive),
    };
  }

  #addMember(member: Member, parent: Place): boolean {
    if (!this.#budget.take(ENTRIES)) return false;
    const bytes = member.encrypted ? null : this.#unpack(member);
    const identity = identify({ filename: member.name, bytes });
    const path = boundedName(
      [parent.path, member.name ?? `[${identity.detected ?? "object"}]`].filter(Boolean).join("/"),
    );
    const place = { path, name: member.name, type: identity.type, depth: parent.depth + 1 };
    const digests = bytes &&
      (this.#scope.needsAllDigests ? digestsOf(bytes) : { sha256: createHash("sha256").update(bytes).digest("hex") });
    if (digests) this.memberDigests.push({ path, ...digests });
    this.entries.push({
      name: path,
      size: bytes?.length ?? (Number.isSafeInteger(member.size) ? member.size! : null),
      encrypted: member.encrypted ?? false,
      detected_type: identity.detected && FILE_TYPES[identity.detected],
      sha256: digests && digests.sha256,
      dangerous: identity.findings.length > 0,
    });
    for (const [kind, detail] of identity.findings) this.#find(place, { kind, detail });
    if (member.encrypted) {
      this.#find(parent, { kind: "encrypted", detail: path });
      this.skip(ENCRYPTED);
    } else if (bytes) this.#open(bytes, place);
    return true;
  }

  #unpack(member: Member): Uint8Array | null {
    try {
      const bytes = member.read?.() ?? null;
      if (!bytes) this.skip(UNREADABLE);
      return bytes;
    } catch (error) {
      this.#scope.onDamage?.(error);
      this.skip(DAMAGED);
      return null;
    }
  }

  #find({ path, type }: Place, { kind, detail }: { kind: FindingKind; detail: string }): void {
    const finding = { kind, detail: truncate(detail, MAX_DETAIL_LENGTH).toWellFormed(), file: path, type };
    const alike = this.findings.filter((other) => other.kind === kind && other.type === type);
    const isNew = !alike.some((other) => other.file === path && other.detail === finding.detail);
    if (isNew && alike.length < MAX_FINDINGS_PER_KIND) this.findings.push(finding);
  }
}
