import { baseDomain } from "../common/domains.ts";
import { mapKey } from "../common/map_key.ts";
import type { Omissions } from "../common/omissions.ts";
import { Entry, MAX_DISPLAYED_TEXTS, MAX_URL_LENGTH } from "./entry.ts";
import { MAX_PARSED_LENGTH, MAX_RELATIVE_LINKS, Resolver } from "./resolver.ts";
import { MAX_LINK_BYTES, MAX_LINKS, MAX_MENTIONS, mayExceedBudget, rankEntries, responseBytes } from "./selection.ts";
import { isDisguisedIp } from "./target.ts";
import type { FoundLink, LinkFacts } from "./types.ts";
import { MAX_WRAPPER_DEPTH } from "./unwrap.ts";

/** A long digest has a few hundred. */
const MAX_HONEST_LINKS = 5 * MAX_LINKS;
/** URLs parsed for one upload, those inside redirects included. Links past it are not judged. */
const MAX_JUDGED_URLS = 10 * MAX_LINKS;

/** Work done on the links of one upload. Its attached messages share it, so that they cannot multiply the limits. */
export class LinkTally {
  mentions = 0;
  urls = 0;
}

interface InventoryOptions {
  tally: LinkTally;
  senderDomain: string | null;
  omissions: Omissions;
}

/** One judged entry for each distinct URL, in order of first appearance. */
export function inventoryLinks(found: Iterable<FoundLink>, options: InventoryOptions): LinkFacts[] {
  const { senderDomain, omissions, tally } = options;
  const senderBase = senderDomain && baseDomain(senderDomain);
  const resolver = new Resolver();
  const entries = new Map<string, Entry>();
  let bySpelling = new Map<string, Entry>();
  let lastBase: string | undefined;
  let isCut = false;

  for (const link of found) {
    if ((isCut = ++tally.mentions > MAX_MENTIONS || tally.urls >= MAX_JUDGED_URLS)) break;
    if (link.base !== lastBase) bySpelling = new Map();
    lastBase = link.base;
    let entry = link.raw.length <= MAX_URL_LENGTH ? bySpelling.get(link.raw) : undefined;
    if (!entry) {
      const target = resolver.resolve(link);
      if (!target) continue;
      entry = entries.get(mapKey(target.url.href));
      if (entry) entry.disguisedIp ||= isDisguisedIp(target);
      else {
        entries.set(mapKey(target.url.href), entry = new Entry(target, senderBase));
        tally.urls += 1 + entry.route.chain.length;
      }
      if (link.raw.length <= MAX_URL_LENGTH) bySpelling.set(link.raw, entry);
    }
    entry.add(link);
  }

  const all = [...entries.values()];
  const links = fitLimits(all);
  if (isCut) omissions.add({ what: LINKS_NOT_JUDGED, excessive: true });
  if (links.length < all.length || resolver.relativeLinks > MAX_RELATIVE_LINKS) {
    omissions.add({ what: TOO_MANY_LINKS, excessive: all.length > MAX_HONEST_LINKS });
  }
  if (resolver.hasShortened) omissions.add({ what: URLS_SHORTENED, excessive: true });
  noteCuts(all, omissions);
  return links;
}

function fitLimits(entries: Entry[]): LinkFacts[] {
  if (entries.length <= MAX_LINKS) {
    const links = entries.map((entry) => entry.toFacts());
    if (!mayExceedBudget(links)) return links;
  }
  const kept = new Map<Entry, LinkFacts>();
  let room = MAX_LINK_BYTES;
  for (const entry of rankEntries(entries)) {
    const facts = entry.toFacts();
    const bytes = responseBytes(facts);
    if (bytes > room) continue;
    room -= bytes;
    kept.set(entry, facts);
  }
  return entries.flatMap((entry) => kept.get(entry) ?? []);
}

const LINKS_NOT_JUDGED = {
  en: `Links past the first ${MAX_JUDGED_URLS} distinct URLs or ${MAX_MENTIONS} mentions`,
  fr: `Liens au-delà des ${MAX_JUDGED_URLS} premières URL distinctes ou de ${MAX_MENTIONS} mentions`,
};

const URLS_SHORTENED = {
  en: `The middle of URLs longer than ${MAX_PARSED_LENGTH} characters`,
  fr: `Le milieu des URL de plus de ${MAX_PARSED_LENGTH} caractères`,
};

const TOO_MANY_LINKS = {
  en: `Links beyond the limit of ${MAX_LINKS} links or ${MAX_LINK_BYTES / 1e6} MB; the riskiest were kept`,
  fr: `Liens au-delà de la limite de ${MAX_LINKS} liens ou ${
    MAX_LINK_BYTES / 1e6
  } Mo ; les plus risqués sont conservés`,
};

function noteCuts(entries: Entry[], omissions: Omissions): void {
  if (entries.some(({ target }) => target.url.href.length > MAX_URL_LENGTH)) {
    omissions.add({
      what: {
        en: `The end of URLs longer than ${MAX_URL_LENGTH} characters`,
        fr: `La fin des URL de plus de ${MAX_URL_LENGTH} caractères`,
      },
    });
  }
  if (entries.some(({ textsCut }) => textsCut)) {
    omissions.add({
      what: {
        en: `Displayed texts beyond ${MAX_DISPLAYED_TEXTS} for one link`,
        fr: `Textes affichés au-delà de ${MAX_DISPLAYED_TEXTS} pour un même lien`,
      },
    });
  }
  if (entries.some(({ route }) => route.tooDeep)) {
    omissions.add({
      what: {
        en: `Redirects nested more than ${MAX_WRAPPER_DEPTH} deep`,
        fr: `Redirections imbriquées sur plus de ${MAX_WRAPPER_DEPTH} niveaux`,
      },
      excessive: true,
    });
  }
}
