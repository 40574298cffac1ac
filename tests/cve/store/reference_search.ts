/**
 * The search's definition, as a plain scan that shares no code with the search index. Which records affect a product
 * it asks the product index, which has a reference of its own.
 */
import type { CveStore } from "../../../cve/store/mod.ts";
import { numberToId } from "../../../cve/record/id.ts";
import { severityOf } from "../../../cve/record/severity.ts";
import { CVE_SEVERITIES, type CveSummaryFacts } from "../../../cve/record/types.ts";
import type { CveQuery, ProductScope } from "../../../cve/search/query.ts";
import { DAY_MS } from "../../../time.ts";

function wordsOf(text: string): string[] {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

const VERSION = /\d+(?:\.\d+)+/g;
/** A plain version, alone or after one word. `randomQuery` makes no other use of one. */
const RELEASE = /^(?:([a-z][a-z0-9]*) )?(\d+(?:\.\d+)+)$/;

function textOf({ description, products, kev }: CveSummaryFacts): string {
  return [description.en, description.fr, ...products, kev?.name].join(" ");
}

function isStubOf({ isStub, kev }: CveSummaryFacts, { vendor, product }: ProductScope): boolean {
  const same = (a?: string | null, b?: string | null) => wordsOf(a ?? "").join("") === wordsOf(b ?? "").join("");
  return isStub === true && (!vendor || same(vendor, kev!.vendor)) &&
    (!product || same(product, kev!.product) || same(product, `${kev!.vendor} ${kev!.product}`));
}

/** What the product index says for one query. */
interface Affecting {
  scope?: ProductScope & { ids: Set<string> };
  release?: { covering: Set<string>; ofProduct: Set<string> };
}

async function askProducts(store: CveStore, { q, cpe, vendor, product, version }: CveQuery): Promise<Affecting> {
  const idsOf = async (scope: ProductScope) => new Set((await store.idsAffecting(scope)).map(numberToId));
  const fields = cpe?.split(":");
  const scope: ProductScope = fields
    ? { vendor: fields[3], product: fields[4], version, form: "cpe" }
    : { vendor, product, version };
  const [, name, number] = RELEASE.exec(q ?? "") ?? [];
  return {
    scope: scope.vendor || scope.product ? { ...scope, ids: await idsOf(scope) } : undefined,
    release: name && await store.knowsProduct(name)
      ? { covering: await idsOf({ product: name, version: number }), ofProduct: await idsOf({ product: name }) }
      : undefined,
  };
}

const SORT_KEYS = {
  recent: () => [],
  severity: ({ cvss }: CveSummaryFacts) => [CVE_SEVERITIES.indexOf(severityOf(cvss)), cvss?.score ?? 0],
  epss: ({ epss }: CveSummaryFacts) => [epss?.score ?? -1],
  changed: ({ changedAt }: CveSummaryFacts) => [changedAt],
};

export class ReferenceSearch {
  #rows: { record: CveSummaryFacts; words: string[] }[];

  constructor(records: CveSummaryFacts[]) {
    this.#rows = records.filter(({ rejected }) => !rejected).map((record) => ({
      record,
      words: wordsOf(textOf(record)),
    }));
  }

  /** The ids of every match, in order. */
  scan(query: CveQuery, { scope, release }: Affecting = {}): string[] {
    const q = (query.q ?? "").trim().toUpperCase();
    const idPrefix = /^CVE(-\d{0,4}|-\d{4}-\d*)?$/.test(q) ? q : /^\d{4}-\d*$/.test(q) ? `CVE-${q}` : null;
    const wanted = wordsOf(query.q ?? "");
    const hasWords = (words: string[]) =>
      wanted.every((word, i) =>
        i === wanted.length - 1 && word.length >= 3
          ? words.some((found) => found.startsWith(word))
          : words.includes(word)
      );
    const [, name, version] = RELEASE.exec(query.q ?? "") ?? [];
    const hasRelease = (record: CveSummaryFacts, words: string[]) =>
      release && isStubOf(record, { product: name })
        ? true
        : release?.ofProduct.has(record.id)
        ? release.covering.has(record.id)
        : (!name || words.includes(name)) &&
          textOf(record).match(VERSION)?.some((found) => `${found}.`.startsWith(`${version}.`));
    const keyOf = (record: CveSummaryFacts) => [
      Number(record.id === idPrefix),
      ...SORT_KEYS[query.sort](record),
      record.publishedAt ?? 0,
      ...record.id.split("-").slice(1).flatMap((digits) => [digits.length, Number(digits)]),
    ];
    return this.#rows.filter(({ record, words }) =>
      (!query.severities?.length || query.severities.includes(severityOf(record.cvss))) &&
      (!query.cwes?.length || query.cwes.some((cwe) => record.cwe.includes(cwe))) &&
      (!query.kev || record.kev) && (!query.ransomware || record.kev?.ransomware) &&
      (query.poc === undefined || query.poc === (record.dedicatedPoc || record.hasExploit)) &&
      (record.publishedAt ?? 0) >= (query.publishedSince ?? 0) &&
      (!scope || scope.ids.has(record.id) || isStubOf(record, scope)) &&
      record.changedAt >= (query.changedSince ?? 0) &&
      (query.kevAddedSince === undefined || Date.parse(record.kev?.dateAdded ?? "") + DAY_MS > query.kevAddedSince) &&
      (idPrefix ? record.id.startsWith(idPrefix) : version ? hasRelease(record, words) : hasWords(words))
    ).map(({ record }) => ({ id: record.id, key: keyOf(record) }))
      .sort((a, b) => b.key.map((value, i) => value - a.key[i]).find(Boolean) ?? 0)
      .map(({ id }) => id);
  }

  /** A query made from the words and values of the records, so that most have matches. */
  randomQuery(random: () => number): CveQuery {
    const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
    const sometimes = <T>(chance: number, value: T) => random() < chance ? value : undefined;
    const { record, words } = pick(this.#rows);
    const word = () => pick(words) ?? "";
    const affected = pick(record.affected ?? []), range = pick(affected?.ranges ?? []);
    const { vendor, product } = affected ??
      { vendor: record.kev?.vendor ?? undefined, product: record.kev?.product ?? undefined };
    const version = pick([range?.version, range?.from, range?.to]);
    const number = version?.match(VERSION)?.[0] ?? pick(textOf(record).match(VERSION) ?? []) ?? "1.2";
    const cpe = affected?.cpe && /^[\w:.-]+$/.test(affected.cpe) ? affected.cpe : undefined;
    return {
      ...sometimes(
        0.25,
        pick([{ vendor }, { product }, { vendor, product, version }, { product, version }, { cpe, version }]),
      ),
      q: pick([
        number,
        `${wordsOf(product ?? "").find((word) => /^[a-z][a-z0-9]*$/.test(word)) ?? "in"} ${number}`,
        "",
        "",
        word(),
        `${word().toUpperCase()}, ${word()}`,
        `${word()} "${word().slice(0, 1 + random() * 5)}*`,
        `${word()} OR ${pick(pick(this.#rows).words)}`,
        record.id.slice(0, 3 + random() * 12).toLowerCase(),
        record.id.slice(4, 9 + random() * 6),
      ]),
      severities: sometimes(0.3, [pick(CVE_SEVERITIES), pick(CVE_SEVERITIES)]),
      cwes: sometimes(0.15, record.cwe),
      kev: sometimes(0.15, random() < 0.7),
      ransomware: sometimes(0.05, true),
      poc: sometimes(0.25, random() < 0.5),
      publishedSince: sometimes(0.2, record.publishedAt ?? 0),
      changedSince: sometimes(0.15, record.changedAt),
      kevAddedSince: sometimes(0.05, Date.UTC(2021, 10) + random() * 1500 * DAY_MS),
      sort: pick(["recent", "severity", "epss", "changed"] as const),
      limit: pick([1, 7, 20, 100]),
    };
  }

  /** Compares the store's first pages with the scan, and returns both when they differ. */
  async disagreement(store: CveStore, query: CveQuery): Promise<{ found: unknown; expected: unknown } | null> {
    const all = this.scan(query, await askProducts(store, query));
    for (let start = 0, after = query.after; start < 3 * query.limit; start += query.limit) {
      const { records, next } = await store.search({ ...query, after });
      const found = { ids: records.map(({ id }) => id), hasMore: next !== null };
      const expected = { ids: all.slice(start, start + query.limit), hasMore: all.length > start + query.limit };
      if (JSON.stringify(found) !== JSON.stringify(expected)) return { found, expected };
      if (!next) break;
      after = next;
    }
    return null;
  }
}
