/** Answers "are we affected?" from the product index alone. */
import { setImmediate } from "node:timers/promises";
import { numberToId } from "../record/id.ts";
import { severityOf } from "../record/severity.ts";
import { CVE_SEVERITIES, type CveSeverity, type Cvss, type Epss } from "../record/types.ts";
import type { Component } from "./component.ts";
import { Findings } from "./findings.ts";
import { type Candidate, filterBy, identify } from "./identify.ts";
import { nearestProducts } from "./nearest.ts";
import type { ProductIndex } from "./product_index.ts";
import { type Threats, Urgencies } from "./urgency.ts";

export const MAX_CVES_PER_COMPONENT = 1000;
/** Over all components, about 12 MB of JSON. Past it the longest lists are cut alike; statuses and totals stay true. */
export const MAX_CVES_PER_ANSWER = 50_000;
const MAX_PRODUCTS_PER_COMPONENT = 20;
/** How long other requests wait at most, plus one component. */
const TURN_MS = 10;

export interface MatchedCve {
  id: string;
  severity: CveSeverity;
  cvssScore: number | null;
  cvssVersion: Cvss["version"] | null;
  cvssVector: string | null;
  kev: boolean;
  epss: Epss | null;
  fixedIn: string | null;
  certainty: "confirmed" | "possible";
}

export interface MatchResult {
  status: "affected" | "none_known" | "unknown_product";
  products: string[];
  total: number;
  /** Among all `total`, listed or not. Null when there is none. */
  highestSeverity: CveSeverity | null;
  cves: MatchedCve[];
}

export interface MatchAnswer {
  hasAllRanges: boolean;
  results: MatchResult[];
}

/** With neither a vendor nor a product, it finds nothing. */
export interface ProductQuery {
  vendor?: string | null;
  product?: string | null;
  version?: string | null;
}

/** A result whose list is still numbers, in no order. A finding is the fix doubled, plus one if it is confirmed. */
type Outcome = Omit<MatchResult, "cves"> & { slots: Uint32Array; findings: Uint32Array };

export class Matcher {
  #index: ProductIndex;
  #threats: Threats;
  #findings: Findings;
  #urgencies: Urgencies;

  constructor(index: ProductIndex, threats: Threats) {
    this.#index = index;
    this.#threats = threats;
    this.#findings = new Findings(index);
    this.#urgencies = new Urgencies(index, threats);
  }

  async match(components: readonly Component[]): Promise<MatchAnswer> {
    const { hasAllRanges } = this.#index;
    const judged = new Map<string, Outcome>();
    const outcomes = await mapInTurns(components, (component) => {
      const key = JSON.stringify(component);
      if (!judged.has(key)) judged.set(key, this.#judge(component));
      return judged.get(key)!;
    });
    const share = fairShare(outcomes.map(({ slots }) => slots.length));
    const results = await mapInTurns(outcomes, ({ slots, findings, ...result }) => ({
      ...result,
      cves: this.#urgencies.rank(slots, share).map((place) => this.#describe(slots[place], findings[place])),
    }));
    return { hasAllRanges, results };
  }

  /** Confirmed and possible alike, as numbers and in no order. */
  idsAffecting({ version = null, ...names }: ProductQuery): number[] {
    const candidates = filterBy(this.#index, names);
    return this.#findings.find(candidates, version).map((slot) => this.#index.idAt(slot));
  }

  /** Tells whether a record is among `idsAffecting({ product })`, of which there can be 40,000, without listing them. */
  listsProduct(product: string): (id: number) => boolean {
    const names = new Set(filterBy(this.#index, { product }).map(({ name }) => name.number));
    return (id) => this.#index.namesIn(id).some((name) => names.has(name));
  }

  /** With or without the vendor in front. */
  knowsProduct(words: string): boolean {
    return identify(this.#index, { vendor: null, product: words, version: null, form: "name" }).length > 0;
  }

  #judge(component: Component): Outcome {
    const candidates = identify(this.#index, component);
    const slots = this.#findings.find(candidates, component.version);
    // That a namesake is clean says nothing of the product that was asked about.
    const isKnown = slots.length > 0 || candidates.some(({ isFallback }) => !isFallback);
    const kept = this.#urgencies.pick(slots, MAX_CVES_PER_COMPONENT);
    const findings = kept.map((slot) => this.#findings.fixAt(slot) * 2 + Number(this.#findings.isConfirmed(slot)));
    return {
      status: slots.length ? "affected" : isKnown ? "none_known" : "unknown_product",
      products: isKnown ? this.#labelsOf(candidates, slots) : nearestProducts(this.#index, component),
      total: slots.length,
      highestSeverity: this.#highestSeverity(slots),
      slots: new Uint32Array(kept),
      findings: new Uint32Array(findings),
    };
  }

  /** Namesakes and single releases are only named where they found something, or where there is nothing else. */
  #labelsOf(candidates: readonly Candidate[], slots: readonly number[]): string[] {
    const isShown = candidates.map(({ isFallback, edition }) => !isFallback && edition === undefined);
    for (const slot of slots) isShown[this.#findings.witnessAt(slot)] = true;
    const shown = isShown.includes(true) ? candidates.filter((_, at) => isShown[at]) : candidates;
    return [...new Set(shown.map(({ name }) => name.label))].slice(0, MAX_PRODUCTS_PER_COMPONENT);
  }

  #highestSeverity(slots: readonly number[]): CveSeverity | null {
    let highest = -1;
    for (let i = 0; i < slots.length && highest < CVE_SEVERITIES.length - 1; i++) {
      highest = Math.max(highest, CVE_SEVERITIES.indexOf(severityOf(this.#index.cvssAt(slots[i]))));
    }
    return CVE_SEVERITIES[highest] ?? null;
  }

  #describe(slot: number, finding: number): MatchedCve {
    const id = this.#index.idAt(slot), cvss = this.#index.cvssAt(slot);
    return {
      id: numberToId(id),
      severity: severityOf(cvss),
      cvssScore: cvss?.score ?? null,
      cvssVersion: cvss?.version ?? null,
      cvssVector: cvss?.vector ?? null,
      kev: this.#threats.kev(id) !== undefined,
      epss: this.#threats.epss(id),
      fixedIn: this.#index.ranges.versionText(finding >>> 1),
      certainty: finding & 1 ? "confirmed" : "possible",
    };
  }
}

/** The longest that a list may be for all of them to fit one answer. */
function fairShare(lengths: number[]): number {
  let room = MAX_CVES_PER_ANSWER;
  for (const [i, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(room / (lengths.length - i));
    if (length > share) return Math.min(share, MAX_CVES_PER_COMPONENT);
    room -= length;
  }
  return MAX_CVES_PER_COMPONENT;
}

async function mapInTurns<T, R>(items: readonly T[], work: (item: T) => R): Promise<R[]> {
  const results = [];
  let turnStart = performance.now();
  for (const item of items) {
    if (performance.now() - turnStart > TURN_MS) {
      await setImmediate();
      turnStart = performance.now();
    }
    results.push(work(item));
  }
  return results;
}
