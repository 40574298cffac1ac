/** Indexing a policy takes longer than an analysis, so a worker keeps those that it met last. */
import { Team } from "./observe/mod.ts";
import { EMPTY_POLICY, type Organisation, type Policy } from "./policy/mod.ts";
import type { AnalysisOptions } from "./request.ts";
import { Tuning } from "./verdict/mod.ts";

/** The length counts their JSON. */
const MAX_KEPT = { policies: 32, length: 4 * 1024 * 1024 };

export interface OpenPolicy {
  /** The server's, with the policy's additions. */
  organisation: Organisation;
  team: Team;
  tuning: Tuning;
}

interface Indexed extends OpenPolicy {
  length: number;
}

/** By digest, the least recently used first. */
const kept = new Map<string, Indexed>();
const NO_POLICY = index(EMPTY_POLICY, 0);

function index(policy: Policy, length: number): Indexed {
  const organisation = { protectedDomains: policy.domains, trustedReceivers: policy.trusted_receivers };
  return { organisation, team: new Team(policy), tuning: new Tuning(policy), length };
}

function recall(digest: string, json: string): Indexed {
  const found = kept.get(digest) ?? index(JSON.parse(json), json.length);
  kept.delete(digest);
  let length = kept.values().reduce((sum, each) => sum + each.length, found.length);
  for (const [oldest, each] of kept) {
    if (kept.size < MAX_KEPT.policies && length <= MAX_KEPT.length) break;
    kept.delete(oldest);
    length -= each.length;
  }
  kept.set(digest, found);
  return found;
}

export function openPolicy({ organisation: server, policy }: AnalysisOptions): OpenPolicy {
  const { organisation: own, team, tuning } = policy ? recall(policy.digest, policy.json) : NO_POLICY;
  const organisation = {
    protectedDomains: [...server?.protectedDomains ?? [], ...own.protectedDomains],
    trustedReceivers: [...server?.trustedReceivers ?? [], ...own.trustedReceivers],
  };
  return { organisation, team, tuning };
}
