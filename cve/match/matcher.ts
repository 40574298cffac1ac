/** Answers "are we affected?" from the product index alone. */
import { setImmediate } from "node:timers/promises";
import { numberToId, YEAR_SPAN } from "../record/id.ts";
import { severityOf } from "../record/severity.ts";
import { CVE_SEVERITIES, type CveSeverity, type Cvss, type Epss } from "../record/types.ts";
import type { Component } from "./component.ts";
import { Findings } from "./findings.ts";
import { type Candidate, filterBy, identify } from "./identify.ts";
import { nearestProducts } from "./nearest.ts";
import type { ProductIndex } from "./product_index.ts";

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

/** What KEV and EPSS say of an id. `revision` changes when they do. */
export interface Threats {
  readonly revision: number;
  kev(id: number): unknown;
  epss(id: number): Epss | null;
}

/** A result whose list is still numbers: for each CVE its slot, then its fix doubled, plus one if it is confirmed. */
type Outcome = Omit<MatchResult, "cves"> & { listed: Uint32Array };

export class Matcher {
  #index: ProductIndex;
  #threats: Threats;
  #findings: Findings;
  /** By slot, worked out when first needed. */
  #urgencies = new Float64Array(0);
  #revision = -1;

  constructor(index: ProductIndex, threats: Threats) {
    this.#index = index;
    this.#threats = threats;
    this.#findings = new Findings(index);
  }

  async match(components: readonly Component[]): Promise<MatchAnswer> {
    const { hasAllRanges } = this.#index;
    const judged = new Map<string, Outcome>();
    const outcomes = await mapInTurns(components, (component) => {
      const key = JSON.stringify(component);
      if (!judged.has(key)) judged.set(key, this.#judge(component));
      return judged.get(key)!;
    });
    const share = fairShare(outcomes.map(({ listed }) => listed.length / 2));
    const results = await mapInTurns(outcomes, ({ listed, ...result }) => ({
      ...result,
      cves: Array.from(
        { length: Math.min(share, listed.length / 2) },
        (_, i) => this.#describe(listed[2 * i], listed[2 * i + 1]),
      ),
    }));
    return { hasAllRanges, results };
  }

  /** Confirmed and possible alike, as numbers and in no order. */
  idsAffecting({ version = null, ...names }: ProductQuery): number[] {
    const candidates = filterBy(this.#index, names);
    return this.#findings.find(candidates, version).map((slot) => this.#index.idAt(slot));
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
    const first = this.#mostUrgent(slots), listed = new Uint32Array(first.length * 2);
    first.forEach((slot, i) => {
      listed[2 * i] = slot;
      listed[2 * i + 1] = this.#findings.fixAt(slot) * 2 + Number(this.#findings.isConfirmed(slot));
    });
    return {
      status: slots.length ? "affected" : isKnown ? "none_known" : "unknown_product",
      products: isKnown ? this.#labelsOf(candidates, slots) : nearestProducts(this.#index, component),
      total: slots.length,
      highestSeverity: this.#highestSeverity(slots),
      listed,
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

  #mostUrgent(slots: number[]): number[] {
    if (this.#revision !== this.#threats.revision || this.#urgencies.length < this.#index.slotCount) {
      this.#urgencies = new Float64Array(Math.ceil(this.#index.slotCount * 1.1));
      this.#revision = this.#threats.revision;
    }
    const urgencies = this.#urgencies, sorted = new Float64Array(slots.length);
    for (let i = 0; i < slots.length; i++) {
      sorted[i] = urgencies[slots[i]] ||= urgencyOf(this.#index.idAt(slots[i]), this.#threats);
    }
    // Sorting bare numbers is several times faster, so they set the bar and only those that pass it are compared.
    const bar = sorted.sort().at(-MAX_CVES_PER_COMPONENT) ?? 0;
    return slots.filter((slot) => urgencies[slot] >= bar).sort((a, b) => urgencies[b] - urgencies[a])
      .slice(0, MAX_CVES_PER_COMPONENT);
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

/** Exploited first, then by EPSS at its five decimals, then the later id: 18, 8 and 26 bits of one exact number. */
function urgencyOf(id: number, threats: Threats): number {
  const epss = threats.epss(id);
  const threat = (threats.kev(id) === undefined ? 0 : 2 ** 17) + (epss ? Math.round(epss.score * 1e5) + 2 : 1);
  const year = Math.min(Math.max(Math.floor(id / YEAR_SPAN) - 1999, 0), 2 ** 8 - 1);
  return (threat * 2 ** 8 + year) * 2 ** 26 + Math.min(id % YEAR_SPAN, 2 ** 26 - 1);
}

/** The longest that a list may be for all of them to fit one answer. */
function fairShare(lengths: number[]): number {
  let room = MAX_CVES_PER_ANSWER;
  for (const [i, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(room / (lengths.length - i));
    if (length > share) return share;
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
