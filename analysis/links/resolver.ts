import { parsingCost } from "./limits.ts";
import { parseBareHost, parseTarget, type Target } from "./target.ts";
import type { FoundLink } from "./types.ts";

/** Each relative link copies its base. */
const MAX_BASE_LENGTH = 2048;
/** The URL parser cannot be interrupted, and takes a microsecond for each character of an international host. */
export const MAX_PARSED_LENGTH = 65_536;

const NO_LINK = /^(?:mailto:|cid:|data:image\/(?!svg))/i;

/** Turns what was written into the URL that a mail client or browser would open. */
export class Resolver {
  /** Of the last link, in `URL_CHARACTERS`. */
  cost = 0;
  /** Whether the middle of a URL was left out. */
  hasShortened = false;
  #writtenBase: string | undefined;
  #base: URL | null = null;

  resolve({ raw, source, base }: FoundLink): Target | null {
    const text = this.#shorten(raw.trim());
    this.cost = 0;
    if (!text || text.startsWith("#")) return null;
    // Addresses and pictures are many and long in honest mail, and need no parsing.
    if (NO_LINK.test(text)) return null;
    this.cost = parsingCost(text);
    if (text.startsWith("\\\\")) return parseTarget(`file:${text}`);
    if (base !== this.#writtenBase) this.#setBase(base);
    if (/^[/\\]{2}/.test(text)) return parseTarget(`${this.#base?.protocol ?? "https:"}${text}`);
    if (/^www\./i.test(text) && !this.#base) return parseBareHost(text);
    if (/^[^/?#:]*:/.test(text)) {
      const target = parseTarget(text);
      return target?.scheme === "data" && isEmbeddedMedia(target.url, source) ? null : target;
    }
    if (this.#base) {
      this.cost += this.#base.href.length;
      return parseTarget(text, this.#base.href);
    }
    // Mail clients open an anchor that lacks only its scheme.
    return source === "href" ? parseBareHost(text) : null;
  }

  /** Keeps both ends, since the host follows a padded user name and the extension a padded path. */
  #shorten(text: string): string {
    if (text.length <= MAX_PARSED_LENGTH) return text;
    // A `data:` URL is a file: it is long honestly, and its start says what it is.
    this.hasShortened ||= !/^data:/i.test(text);
    return text.slice(0, MAX_PARSED_LENGTH / 2) + text.slice(-MAX_PARSED_LENGTH / 2);
  }

  #setBase(whole: string | undefined): void {
    this.#writtenBase = whole;
    const written = whole && this.#shorten(whole);
    if (written) this.cost += parsingCost(written);
    const url = written ? URL.parse(written.startsWith("//") ? `https:${written}` : written) : null;
    const base = url && url.href.length > MAX_BASE_LENGTH ? URL.parse(url.origin.slice(0, MAX_BASE_LENGTH)) : url;
    this.#base = base?.host ? base : null;
  }
}

/** An SVG runs its scripts when opened or framed, but not when shown as an image. */
function isEmbeddedMedia(url: URL, source: FoundLink["source"]): boolean {
  return source === "image" || source === "css" || /^\s*image\/(?!svg)/i.test(url.pathname);
}
