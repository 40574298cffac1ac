/** What a policy may say. The reader and the JSON Schema both come from it. */
import { z } from "zod";
import type { EntryKind, Policy, Sharing } from "../../analysis/contract.ts";
import type { Localized } from "../../lang.ts";
import * as limits from "./limits.ts";
import { isMapping, line, list, optionalMapping, parseValue, reject } from "./shapes.ts";
import {
  type Entries,
  entry,
  fieldName,
  type Objection,
  points,
  receiver,
  ruleId,
  whenShared,
  whenWide,
} from "./values.ts";

const NO_PROOF: Localized = {
  en: "A simulation needs dkim_domains or ips: anyone can write a header.",
  fr: "Une simulation exige dkim_domains ou ips : n'importe qui peut écrire un en-tête.",
};
const NO_DOMAIN: Localized = {
  en: "A partner needs a domain, or its own mail would pass for an impostor's.",
  fr: "Un partenaire exige un domaine, sinon son propre courrier passerait pour une usurpation.",
};

const name = line(limits.MAX_NAME_LENGTH);
const labelText = line(limits.MAX_LABEL_LENGTH);
const translatedLabel = z.strictObject({ en: labelText, fr: labelText });

/** A union would report that neither form fits, and not what is wrong with the one that was meant. */
const label = z.unknown().transform((value, context) => {
  const { data, findings } = parseValue<string | Localized>(isMapping(value) ? translatedLabel : labelText, value);
  for (const { path, explain } of findings) reject(context, explain, path);
  return data ?? z.NEVER;
}).meta({
  description: "What the verdict shows: one text, or one for each language.",
  anyOf: [labelText, translatedLabel].map((form) => {
    const { $schema: _, ...schema } = z.toJSONSchema(form, { io: "input" });
    return schema;
  }),
});

const rule = z.strictObject({
  id: ruleId.describe("The signal is custom_<id>."),
  label,
  points: points.describe("What a match adds to the score."),
  when: z.string().transform((text) => text.trim())
    .describe("A CEL condition over the analysis."),
});

export function policySchema(entries: Entries, sharingOf: (domain: string) => Sharing | null): z.ZodType<Policy> {
  const isSuffix = (domain: string) => sharingOf(domain) === "public_suffix";
  const of = (kinds: EntryKind[], object?: Objection) => entry(kinds, { entries, object });
  const some = <T>(item: z.ZodType<T>) => list(item, limits.MAX_LIST_ENTRIES);
  const ownDomains = some(of(["domain"], whenShared(sharingOf)));
  const blocked = (item: z.ZodType<string>) => list(item, limits.MAX_BLOCK_ENTRIES);

  const vip = z.strictObject({
    name: name.describe("The person's name, matched in any order, case or accents."),
    addresses: some(of(["email"])).describe("The addresses that the person writes from."),
  });
  const partner = z.strictObject({
    name: name.describe("The name that the partner writes under."),
    domains: ownDomains.describe("The partner's real domains."),
  }).check((context) => {
    if (context.value.domains.length === 0) reject(context, () => NO_DOMAIN);
  });
  const simulation = z.strictObject({
    name: name.describe("The name that the verdict shows."),
    dkim_domains: ownDomains.describe("Domains whose passing DKIM signature proves a drill."),
    ips: some(of(["ip"], whenWide)).describe("Connecting addresses or CIDR ranges that prove a drill."),
    header: fieldName.nullish().transform((header) => header || null)
      .describe("The name of a header that must also be there. It proves nothing alone."),
  }).check((context) => {
    if (context.value.dkim_domains.length + context.value.ips.length === 0) reject(context, () => NO_PROOF);
  });
  const block = z.strictObject({
    // A team may well shut out a whole free-mail service or tunnel platform.
    domains: blocked(of(["domain"], whenShared((domain) => isSuffix(domain) ? "public_suffix" : null)))
      .describe("Each covers its subdomains."),
    urls: blocked(of(["url"])).describe("Pages."),
    emails: blocked(of(["email"])).describe("Email addresses."),
    ips: blocked(of(["ip"])).describe("IP addresses or CIDR ranges."),
    hashes: blocked(of(["hash"])).describe("The MD5, SHA-1 or SHA-256 of a file or an archive's member."),
  });

  return z.strictObject({
    $schema: z.string().nullish().describe("Where an editor finds this schema. It has no effect."),
    domains: ownDomains.describe("The organisation's domains, added to EMLSCOPE_PROTECTED_DOMAINS."),
    trusted_receivers: some(receiver(isSuffix))
      .describe("The names of the organisation's mail servers, added to EMLSCOPE_TRUSTED_RECEIVERS."),
    vips: list(vip, limits.MAX_VIPS).describe("People whose name scores when it comes from a stranger's address."),
    partners: list(partner, limits.MAX_PARTNERS).describe("Firms whose look-alikes score as a brand's do."),
    vendors: ownDomains.describe("Domains that may write in the organisation's name, when authenticated."),
    simulations: list(simulation, limits.MAX_SIMULATIONS).describe("Phishing drills, and what proves them."),
    allow: list(of(["email", "domain"], whenShared(sharingOf)), limits.MAX_ALLOW_ENTRIES)
      .describe("Addresses and domains whose authenticated mail gets no points from wording, names or links."),
    block: optionalMapping(block)
      .describe("What is known to be bad. Entries may be defanged."),
    signals: optionalMapping(z.record(z.string(), points))
      .describe("The points of built-in signals, by id."),
    rules: list(rule, limits.MAX_RULES).describe("The team's own signals."),
  }).transform(({ $schema: _, ...policy }) => policy);
}
