import type { Link } from "../schema.ts";
import type { LinkSource } from "../vocabulary.ts";

/** One place where a message names a URL. It may turn out not to be a link (`cid:`, `#top`, `mailto:`). */
export interface FoundLink {
  /** As written, with entities decoded. */
  raw: string;
  source: LinkSource;
  /** The visible text of its anchor. */
  text?: string;
  /** The document's `<base href>`. */
  base?: string;
  /** A tiny or hidden image. */
  pixel?: boolean;
  /** The file that holds it, when it is not in the message itself. */
  foundIn?: string;
  qr?: boolean;
}

/** `parameter` is a URL in the query of an unknown host: a hint, since the host may do anything with it. */
export type WrapperKind = "gateway" | "redirector" | "tracker" | "parameter";

export interface WrapperStep {
  kind: WrapperKind;
  /** The service, or the parameter's name. */
  name: string;
  host: string;
}

export interface OpaqueWrapper {
  kind: WrapperKind;
  name: string;
  /** The host that a gateway says it leads to. Anyone can edit it. */
  hint?: string;
}

/** One distinct link. Hosts are normalised, IPv6 has no brackets, and `javascript:` or `data:` have the host "". */
export interface LinkFacts {
  link: Link;
  /** Its first spelling in the message. */
  raw: string;
  url: URL;
  /** `url` with every wrapper removed, `parameter` hints included. */
  destination: URL;
  destinationHost: string;
  destinationDomain: string;
  /** Where a click is known to land: like `destination`, but it stops at the first `parameter` hint. */
  landing: URL;
  landingHost: string;
  landingDomain: string;
  /** The wrappers removed, outermost first. */
  chain: WrapperStep[];
  /** Set when the destination is a known wrapper that cannot be decoded. */
  opaque: OpaqueWrapper | null;
  /** The hosts of anchor texts that are, as a whole, a URL or a host name, themselves unwrapped. */
  shownHosts: string[];
  /** Those of `shownHosts` to which the landing URL, on a host that no list knows, carries a link. */
  wrappedHosts: string[];
  /** An IPv4 host written in decimal, hexadecimal, octal or with escapes. */
  disguisedIp: boolean;
  /** The destination runs code or opens a share or a program (`javascript:`, `data:`, `file:`, `ms-msdt:`). */
  dangerousScheme: boolean;
  isInQrCode: boolean;
}
