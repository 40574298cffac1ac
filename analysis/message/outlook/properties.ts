import { asBuffer, type Storage } from "../../bytes/mod.ts";
import { codePageOfLocale, decodeString } from "./code_pages.ts";

/** The properties in use, by their MS-OXPROPS ids. */
export const PROPERTY = {
  messageClass: 0x001a,
  subject: 0x0037,
  submitTime: 0x0039,
  authorName: 0x0042,
  replyRecipients: 0x004f,
  replyRecipientNames: 0x0050,
  authorAddress: 0x0065,
  transportHeaders: 0x007d,
  recipientType: 0x0c15,
  senderName: 0x0c1a,
  senderAddress: 0x0c1f,
  deliveryTime: 0x0e06,
  body: 0x1000,
  compressedRtf: 0x1009,
  html: 0x1013,
  messageId: 0x1035,
  references: 0x1039,
  inReplyTo: 0x1042,
  displayName: 0x3001,
  address: 0x3003,
  creationTime: 0x3007,
  attachmentData: 0x3701,
  shortFilename: 0x3704,
  attachmentMethod: 0x3705,
  longFilename: 0x3707,
  shortPath: 0x3708,
  longPath: 0x370d,
  mediaType: 0x370e,
  contentId: 0x3712,
  attachmentFlags: 0x3714,
  smtpAddress: 0x39fe,
  internetCodePage: 0x3fde,
  locale: 0x3ff1,
  codePage: 0x3ffd,
  senderSmtpAddress: 0x5d01,
  authorSmtpAddress: 0x5d02,
} as const;
export type Property = keyof typeof PROPERTY;

export const TYPE = { integer: 0x03, object: 0x0d, string8: 0x1e, unicode: 0x1f, time: 0x40, binary: 0x102 } as const;
export const UTF16_CODE_PAGE = 1200;
export const FIXED_STREAM = "__properties_version1.0";

const ENTRY_BYTES = 16;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;

/** Gives a stream's bytes, or null when they cannot be read. */
export type StreamReader = (open: () => Uint8Array) => Uint8Array | null;

/** The properties of a message, a recipient or an attachment in a .msg file (MS-OXMSG). */
export class Properties {
  #streams: Storage["streams"];
  #storages: Storage["storages"];
  #read: StreamReader;
  #fixed: DataView;
  readonly codePage: number | null;

  constructor(storage: Storage, { read, codePage }: { read: StreamReader; codePage?: number | null }) {
    // Names in a compound file ignore case.
    const folded = <T>(map: Map<string, T>) => new Map([...map].map(([name, value]) => [name.toLowerCase(), value]));
    this.#streams = folded(storage.streams);
    this.#storages = folded(storage.storages);
    this.#read = read;
    const fixed = asBuffer(this.#stream(FIXED_STREAM) ?? new Uint8Array());
    this.#fixed = new DataView(fixed.buffer, fixed.byteOffset, fixed.length);
    this.codePage = codePage ?? this.integer("codePage") ?? this.#guessCodePage();
  }

  /** The internet code page is that of the mail as it travelled: the strings never use its 7-bit or Unicode forms. */
  #guessCodePage(): number | null {
    const internet = this.integer("internetCodePage");
    const isWindows = internet !== null && internet < 1260 && internet !== UTF16_CODE_PAGE;
    return isWindows ? internet : codePageOfLocale(this.integer("locale"));
  }

  get isEmpty(): boolean {
    return !this.#streams.keys().some((name) => name.startsWith("__substg1.0_"));
  }

  /** The recipients or the attachments, in order, up to `max`. */
  children(kind: "recip" | "attach", max: number): Properties[] {
    return [...this.#storages.keys()].filter((name) => name.startsWith(`__${kind}_version1.0_`)).sort().slice(0, max)
      .map((name) => new Properties(this.#storages.get(name)!, { read: this.#read, codePage: this.codePage }));
  }

  object(property: Property): Storage | null {
    return this.#storages.get(nameOf(property, TYPE.object)) ?? null;
  }

  binary(property: Property): Uint8Array | null {
    return this.#stream(nameOf(property, TYPE.binary));
  }

  /** Null when absent or empty. */
  text(property: Property): string | null {
    const wide = this.#stream(nameOf(property, TYPE.unicode));
    const bytes = wide ?? this.#stream(nameOf(property, TYPE.string8));
    return bytes && decodeString(bytes, wide ? UTF16_CODE_PAGE : this.codePage) || null;
  }

  integer(property: Property): number | null {
    const at = this.#find(property, TYPE.integer);
    return at === null ? null : this.#fixed.getUint32(at, true);
  }

  time(property: Property): Date | null {
    const at = this.#find(property, TYPE.time);
    const ticks = at === null ? 0n : this.#fixed.getBigUint64(at, true);
    return ticks ? new Date(Number(ticks / 10_000n) - MS_FROM_1601_TO_1970) : null;
  }

  #stream(name: string): Uint8Array | null {
    const open = this.#streams.get(name);
    return open ? this.#read(open) : null;
  }

  /** The header before the entries has 8, 24 or 32 bytes, so they are counted from the end. */
  #find(property: Property, type: number): number | null {
    const tag = PROPERTY[property] * 0x10000 + type;
    for (let at = this.#fixed.byteLength - ENTRY_BYTES; at >= 8; at -= ENTRY_BYTES) {
      if (this.#fixed.getUint32(at, true) === tag) return at + 8;
    }
    return null;
  }
}

function nameOf(property: Property, type: number): string {
  return `__substg1.0_${(PROPERTY[property] * 0x10000 + type).toString(16).padStart(8, "0")}`;
}
