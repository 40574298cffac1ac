/** Looks up what the message names in the policy's `block` and in the server's block lists. */
import type { Localized } from "../../../lang.ts";
import { domainOf, mapKey, normalizeIp } from "../../common/mod.ts";
import type { LinkFacts } from "../../links/mod.ts";
import type { EntryKind } from "../../policy/mod.ts";
import { quoted, type Sighting, type Suspect } from "../observation.ts";
import type { Scene } from "../scene/scene.ts";

type Blockers = Pick<Scene, "team" | "blockLists">;

function evidenceOf(seen: string, { entry, list }: { entry: string | null; list: string | null }): Localized | null {
  if (entry === null) {
    return list === null
      ? null
      : { en: `${seen} is on the list ${quoted(list)}`, fr: `${seen} figure sur la liste ${quoted(list)}` };
  }
  const what = seen.includes(entry) && !seen.endsWith(`.${entry}`) ? seen : `${seen} (${entry})`;
  return { en: `${what} is blocked by the policy`, fr: `${what} est bloqué par la politique` };
}

/** Asks about each value once, and keeps what is blocked. */
class Search {
  readonly sightings: Sighting[] = [];
  readonly #asked = new Set<string>();

  constructor(readonly blockers: Blockers) {}

  value(kind: Exclude<EntryKind, "url">, value: string, { seen = value, suspects }: Found): void {
    const { team, blockLists } = this.blockers;
    if (!this.#isNew(value)) return;
    const evidence = evidenceOf(seen, { entry: team.blocked.find(kind, value), list: blockLists.listOf(kind, value) });
    if (evidence) this.sightings.push({ evidence, suspects });
  }

  host(host: string | null | undefined, beside: Suspect[] = []): void {
    if (!host) return;
    const ip = normalizeIp(host), type = ip ? "ip" : "domain", value = ip ?? host;
    this.value(type, value, { suspects: [...beside, { type, value }] });
  }

  address(written: string | null): void {
    if (!written) return;
    const value = written.toLowerCase(), suspects: Suspect[] = [{ type: "email", value }];
    this.value("email", value, { suspects });
    this.host(domainOf(value), suspects);
  }

  link({ link, url, landing, landingHost, destination, destinationHost, chain, opaque }: LinkFacts): void {
    for (const each of [destination, landing, url]) this.#url(each);
    this.host(destinationHost, [{ type: "url", value: destination.href }]);
    this.host(landingHost, [{ type: "url", value: landing.href }]);
    for (const host of [link.host, ...chain.map(({ host }) => host), opaque?.hint]) this.host(host);
  }

  #url(url: URL): void {
    const { team, blockLists } = this.blockers, { href } = url;
    if (!this.#isNew(href)) return;
    const evidence = evidenceOf(href, { entry: team.blocked.findUrl(url), list: blockLists.listOfUrl(url) });
    if (evidence) this.sightings.push({ evidence, suspects: [{ type: "url", value: href }] });
  }

  #isNew(value: string): boolean {
    const { size } = this.#asked;
    return this.#asked.add(mapKey(value)).size > size;
  }
}

interface Found {
  seen?: string;
  suspects: Suspect[];
}

export function findBlocked(scene: Scene): Sighting[] {
  const { team, blockLists, message, auth, route, links, attachments, bodyAddresses } = scene;
  if (team.blocked.isEmpty && blockLists.isEmpty) return [];
  const search = new Search(scene);
  for (const link of links) search.link(link);
  for (const { address } of [...message.authors, message.sender, ...message.replyTo]) search.address(address);
  for (const address of [message.returnPath, ...bodyAddresses]) search.address(address);
  const relays = route.routing.hops.filter((hop) => hop.ip_public).map(({ ip }) => ip);
  for (const host of [...auth.passedDomains, auth.connectingIp, ...relays]) search.host(host);
  for (const { label, attachment, memberDigests } of attachments) {
    const members = memberDigests.map(({ path, ...digests }) => ({ place: `${label} → ${path}`, ...digests }));
    for (const { place, md5, sha1, sha256 } of [{ ...attachment, place: label }, ...members]) {
      const suspects: Suspect[] = sha256 ? [{ type: "sha256", value: sha256 }] : [];
      for (const hash of [sha256, sha1, md5]) {
        if (hash) search.value("hash", hash, { seen: `${place} (${hash})`, suspects });
      }
    }
  }
  return search.sightings;
}
