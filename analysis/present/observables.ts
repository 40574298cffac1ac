/** The values that an analyst looks up or blocks, each once, with where it was seen. */
import type { Localized } from "../../lang.ts";
import {
  defangEmail,
  defangHost,
  defangUrl,
  DIGEST_ALGORITHMS,
  type Digests,
  domainOf,
  firstAddresses,
  isPublicIp,
  MAX_HOST_LENGTH,
  normalizeIp,
} from "../common/mod.ts";
import type { Facts } from "../facts.ts";
import type { LinkFacts } from "../links/mod.ts";
import { readReportParts } from "../routing/mod.ts";
import type { AttachedMessage, Hash, Observable, Observables } from "../schema.ts";
import { type Risk, worseRisk } from "../vocabulary.ts";

const REPORTED: Localized = { en: "Addresses in reports", fr: "Adresses des rapports" };

/** Findings that describe a file without speaking against it. */
const NEUTRAL_FINDING = /^(?:pdf_single_page|pdf_script|qr_code|script|encrypted|embedded_object|equation_object)$/;

interface Sources {
  file: Digests & { name: string | null };
  attached: AttachedMessage[];
}

class ObservableList {
  #byValue = new Map<string, Observable>();

  constructor(readonly defang: (value: string) => string) {}

  add(value: string, { context, risk = "none", defanged }: { context: string; risk?: Risk; defanged?: string }): void {
    const known = this.#byValue.get(value);
    if (!known) {
      return void this.#byValue.set(value, {
        value,
        defanged: defanged ?? this.defang(value),
        context: [context],
        risk,
      });
    }
    if (!known.context.includes(context)) known.context.push(context);
    known.risk = worseRisk(known.risk, risk);
  }

  get all(): Observable[] {
    return [...this.#byValue.values()];
  }
}

class Collector {
  urls = new ObservableList(defangUrl);
  domains = new ObservableList(defangHost);
  ips = new ObservableList(defangHost);
  emails = new ObservableList(defangEmail);

  addHost(host: string | null, context: string, risk: Risk = "none"): void {
    if (!host || host.length > MAX_HOST_LENGTH) return;
    const ip = /^[\d.]+$|:/.test(host) ? normalizeIp(host) : null;
    if (ip) this.ips.add(ip, { context, risk });
    else if (host.includes(".")) this.domains.add(host, { context, risk });
  }

  addEmail(address: string | null, context: string): void {
    if (address?.includes("@")) this.emails.add(address.toLowerCase(), { context });
  }

  addLink({ link: shown, chain, opaque, destinationHost, dangerousScheme }: LinkFacts): void {
    // No flag describes a link that runs code.
    const link = dangerousScheme && !destinationHost ? { ...shown, risk: "danger" as const } : shown;
    // A security gateway is the recipient's own: blocking it would block every link.
    const riskOf = (kind: string | undefined) => kind === "gateway" ? "none" : link.risk;
    const outerRisk = riskOf(chain[0]?.kind ?? opaque?.kind);
    for (const context of link.sources) {
      this.urls.add(link.url, { context, risk: outerRisk, defanged: link.url_defanged });
    }
    // A public redirector or tracker serves honest links too, so its host does not take the link's risk.
    const isShared = (chain[0] ?? opaque) && (chain[0]?.kind ?? opaque?.kind) !== "parameter";
    this.addHost(link.host, "link", isShared ? "none" : link.risk);
    if (link.hidden_destination) {
      this.urls.add(link.hidden_destination, { context: "hidden_destination", risk: riskOf(opaque?.kind) });
      this.addHost(destinationHost, "hidden_destination", opaque ? "none" : link.risk);
    }
    this.addHost(opaque?.hint ?? null, "hidden_destination", "info");
  }
}

/** Each risk is that of a link's flags or a file's findings. It ranks them for trimming, until `rateObservables`. */
export function listObservables(facts: Facts, { file, attached }: Sources): Observables {
  const { message, auth, route, links, omissions } = facts;
  const found = new Collector();
  for (const { role, address, domain } of auth.summary.identities) {
    if (role !== "message_id" && role !== "dkim") found.addEmail(address, role);
    found.addHost(domain, role);
  }
  for (const { address } of message.to) found.addEmail(address, "to");
  for (const { address } of message.cc) found.addEmail(address, "cc");
  for (const address of facts.bodyAddresses) {
    found.addEmail(address, "body");
    found.addHost(domainOf(address), "body");
  }
  for (const link of links) found.addLink(link);
  if (auth.connectingIp && isPublicIp(auth.connectingIp)) found.addHost(auth.connectingIp, "connecting_ip");
  found.addHost(route.routing.origin_ip, "origin_ip");
  for (const hop of route.routing.hops) if (hop.ip_public) found.addHost(hop.ip, "received");
  const reported = readReportParts(message.files, omissions);
  for (const address of firstAddresses(reported.addresses, { what: REPORTED, omissions })) {
    found.addEmail(address, "report");
    found.addHost(domainOf(address), "report");
  }
  for (const host of firstAddresses(reported.hosts, { what: REPORTED, omissions })) found.addHost(host, "report");

  for (const { observables } of attached) {
    for (const kind of ["urls", "domains", "ips", "emails"] as const) {
      for (const { value, risk, context } of observables[kind]) {
        for (const place of ["attached_message", ...context]) found[kind].add(value, { context: place, risk });
      }
    }
  }

  const lists = {
    urls: found.urls.all,
    domains: found.domains.all,
    ips: found.ips.all,
    emails: found.emails.all,
    hashes: listHashes(facts, { file, attached }),
  };
  return { ...lists, total: Object.values(lists).reduce((sum, list) => sum + list.length, 0) };
}

function listHashes({ attachments }: Facts, { file, attached }: Sources): Hash[] {
  const byValue = new Map<string, Hash>();
  const add = (digests: Partial<Record<keyof Digests, string | null>>, name: string, risk: Risk) => {
    for (const algorithm of DIGEST_ALGORITHMS) {
      const value = digests[algorithm];
      const known = value ? byValue.get(value) : null;
      if (value && (!known || worseRisk(known.risk, risk) !== known.risk)) {
        byValue.set(value, { value, algorithm, file: name, risk });
      }
    }
  };
  add(file, file.name ?? "message.eml", "none");
  for (const { attachment, label, findings } of attachments) {
    add(attachment, label, findings.some(({ kind }) => !NEUTRAL_FINDING.test(kind)) ? "danger" : "none");
    for (const { sha256, name, dangerous } of attachment.entries) if (dangerous) add({ sha256 }, name, "danger");
  }
  for (const { value, algorithm, file, risk } of attached.flatMap(({ observables }) => observables.hashes)) {
    add({ [algorithm]: value }, file, risk);
  }
  return [...byValue.values()];
}
