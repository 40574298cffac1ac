import { createHash } from "node:crypto";
import type { Localized } from "../../lang.ts";

/** What a team knows and one file cannot show. Checked, with every key present and every entry as `readEntry` gives it. */
export interface Policy {
  domains: string[];
  trusted_receivers: string[];
  vips: { name: string; addresses: string[] }[];
  partners: { name: string; domains: string[] }[];
  vendors: string[];
  /** `header` is a field's name. */
  simulations: { name: string; dkim_domains: string[]; ips: string[]; header: string | null }[];
  /** Addresses and domains. */
  allow: string[];
  block: { domains: string[]; urls: string[]; emails: string[]; ips: string[]; hashes: string[] };
  signals: Record<string, number>;
  rules: CustomRule[];
}

export interface CustomRule {
  id: string;
  label: string | Localized;
  points: number;
  /** A CEL condition. */
  when: string;
}

export const EMPTY_POLICY: Policy = {
  domains: [],
  trusted_receivers: [],
  vips: [],
  partners: [],
  vendors: [],
  simulations: [],
  allow: [],
  block: { domains: [], urls: [], emails: [], ips: [], hashes: [] },
  signals: {},
  rules: [],
};

/** A policy on its way to a worker. One string is cheap to copy, and the digest tells whether it needs reading. */
export interface PackedPolicy {
  digest: string;
  json: string;
}

export function packPolicy(policy: Policy): PackedPolicy {
  const json = JSON.stringify(policy);
  return { digest: createHash("sha256").update(json).digest("hex"), json };
}
