import { collapseSpace, defangUrl, MAX_HOST_LENGTH, truncate } from "../common/mod.ts";
import { FLAG_RISK, LINK_FLAGS, type LinkFlag, type LinkSource, type Risk, worseRisk } from "../vocabulary.ts";
import { isDeceptive, readShownUrl, routeFlags, shownHost, wrapsShown } from "./flags.ts";
import { parsingCost } from "./limits.ts";
import { isDisguisedIp, isWeb, type Target } from "./target.ts";
import type { FoundLink, LinkFacts } from "./types.ts";
import { unwrap, type Unwrapping } from "./unwrap.ts";

/** A tracked link behind two gateways stays under it. */
export const MAX_URL_LENGTH = 8192;
export const MAX_DISPLAYED_TEXTS = 25;
const MAX_DISPLAYED_LENGTH = 500;

/** A path that names a file other than a page or a picture. */
const DOWNLOAD = /\.(?!(?:html?|php|aspx?|jsp|png|jpe?g|gif|webp|pdf)$)[a-z][a-z\d]{1,3}$/i;

/** One distinct URL, gathering its occurrences. */
export class Entry {
  readonly route: Unwrapping;
  /** May repeat a flag. */
  readonly flags: LinkFlag[];
  readonly sources: LinkSource[] = [];
  textsCut = false;
  disguisedIp = false;
  #texts: string[] = [];
  #shownHosts: string[] = [];
  #wrappedHosts: string[] = [];
  #occurrences = 0;
  #foundIn: string | null = null;
  #isInQrCode = false;
  #kind: string | undefined;

  constructor(readonly target: Target, senderBase: string | null) {
    this.route = unwrap(target);
    this.flags = routeFlags(this.route, senderBase);
    this.disguisedIp = isDisguisedIp(this.route.outer) || isDisguisedIp(this.route.destination);
  }

  get risk(): Risk {
    return this.flags.reduce<Risk>((risk, flag) => worseRisk(risk, FLAG_RISK[flag]), "none");
  }

  get dangerousScheme(): boolean {
    return !isWeb(this.route.destination);
  }

  /** Equal for links that the verdict would treat alike on one host. */
  get kind(): string {
    const { url, scheme } = this.route.destination;
    return this.#kind ??= `${this.flags} ${this.sources} ${scheme} ${this.disguisedIp} ${this.#isInQrCode} ${
      DOWNLOAD.test(url.pathname)
    }`;
  }

  /** Returns the cost of reading its text, in `URL_CHARACTERS`. */
  add({ source, text, pixel, foundIn, qr = false }: FoundLink): number {
    this.#foundIn ??= foundIn ?? null;
    this.#isInQrCode ||= qr;
    this.#occurrences++;
    this.#kind = undefined;
    addOnce(this.sources, source);
    if (source === "form") addOnce(this.flags, "form");
    if (pixel) addOnce(this.flags, "tracking");
    return text ? this.#addText(text) : 0;
  }

  #addText(text: string): number {
    const shown = readShownUrl(text);
    const isWrapped = !!shown && wrapsShown(shown, this.route);
    const deceptive = !!shown && !isWrapped && isDeceptive(shown, this.route);
    if (deceptive) addOnce(this.flags, "deceptive");
    const host = shown && shownHost(shown);
    if (host) keep(this.#shownHosts, { value: host, urgent: deceptive });
    if (host && isWrapped) keep(this.#wrappedHosts, { value: host, urgent: false });
    const value = truncate(collapseSpace(text.slice(0, 2 * MAX_DISPLAYED_LENGTH)), MAX_DISPLAYED_LENGTH);
    if (value && !keep(this.#texts, { value, urgent: deceptive })) this.textsCut = true;
    return parsingCost(text.slice(0, MAX_URL_LENGTH)) + (shown?.length ?? 0);
  }

  toFacts(): LinkFacts {
    const { raw, url, host, domain, scheme } = this.target;
    const { landing, destination, chain, opaque } = this.route;
    const href = truncate(url.href, MAX_URL_LENGTH);
    return {
      link: {
        url: href,
        url_defanged: defangUrl(href),
        host: bounded(host),
        base_domain: bounded(domain),
        scheme,
        sources: this.sources,
        displayed_texts: this.#texts,
        hidden_destination: chain.length ? truncate(destination.url.href, MAX_URL_LENGTH) : null,
        flags: LINK_FLAGS.filter((flag) => this.flags.includes(flag)),
        risk: this.risk,
        occurrences: this.#occurrences,
        found_in: this.#foundIn,
      },
      raw,
      url,
      destination: destination.url,
      destinationHost: bounded(destination.host),
      destinationDomain: bounded(destination.domain),
      landing: landing.url,
      landingHost: bounded(landing.host),
      landingDomain: bounded(landing.domain),
      chain,
      opaque,
      shownHosts: this.#shownHosts,
      wrappedHosts: this.#wrappedHosts,
      disguisedIp: this.disguisedIp,
      dangerousScheme: this.dangerousScheme,
      isInQrCode: this.#isInQrCode,
    };
  }
}

/** The URL parser takes hosts of any length. The end says whose it is. */
function bounded(host: string): string {
  return host.slice(-MAX_HOST_LENGTH);
}

function addOnce<T>(list: T[], value: T): void {
  if (!list.includes(value)) list.push(value);
}

/** Adds to a bounded list, where an urgent value takes the last place. False when something was left out. */
function keep(list: string[], { value, urgent }: { value: string; urgent: boolean }): boolean {
  if (list.includes(value)) return true;
  const hasRoom = list.length < MAX_DISPLAYED_TEXTS;
  if (hasRoom) list.push(value);
  else if (urgent) list[list.length - 1] = value;
  return hasRoom;
}
