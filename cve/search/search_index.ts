import { idToNumber } from "../record/id.ts";
import { severityOf } from "../record/severity.ts";
import { CVE_SEVERITIES, type CveRecord } from "../record/types.ts";
import { Bitset } from "./bitset.ts";
import { Column } from "./column.ts";
import type { CveCounts, CveQuery, Position } from "./query.ts";
import { SlotTable } from "./slot_table.ts";
import { matchText } from "./text_match.ts";
import { firstMatches } from "./top.ts";
import { type SavedWords, WordIndex } from "./word_index.ts";
import { cweWord, hashText, splitWords } from "./tokenizer.ts";

/** Raise it with any change to `SavedIndex` or to what is indexed. An index of another version is rebuilt. */
export const INDEX_VERSION = 1;

const WEEK_MS = 7 * 24 * 3600 * 1000;
/** Severity orders first, then the score in tenths. */
const SEVERITY_STEP = 1000;

const COLUMNS = ["id", "publishedAt", "severity", "textHash"] as const;
const FLAGS = ["live", "exploit", ...CVE_SEVERITIES] as const;

export interface SavedIndex {
  words: SavedWords;
  columns: Record<typeof COLUMNS[number], Float64Array>;
  flags: Record<typeof FLAGS[number], Uint32Array>;
}

/** What KEV, the PoC index and EPSS say of an id, given as a number. */
export interface Overlay {
  kev(id: number): { ransomware: boolean } | undefined;
  hasPoc(id: number): boolean;
  epssScore(id: number): number | undefined;
}

function recordOf<K extends string, V>(keys: readonly K[], value: (key: K) => V): Record<K, V> {
  return Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<K, V>;
}

/** Finds and orders records. Each has a slot; a record whose text changes moves to a new one, and its old one dies. */
export class SearchIndex {
  #words: WordIndex;
  #columns: Record<typeof COLUMNS[number], Column>;
  #flags: Record<typeof FLAGS[number], Bitset>;
  #slots: SlotTable;
  #slotCount: number;
  #overlay: Overlay;
  #kev = new Bitset();
  #ransomware = new Bitset();
  #poc = new Bitset();
  #epss = new Column();

  constructor(overlay: Overlay, saved?: SavedIndex) {
    this.#words = new WordIndex(saved?.words);
    this.#columns = recordOf(COLUMNS, (name) => new Column(saved?.columns[name]));
    this.#flags = recordOf(FLAGS, (name) => new Bitset(saved?.flags[name]));
    this.#slotCount = saved?.columns.id.length ?? 0;
    this.#slots = new SlotTable(this.#columns.id);
    for (let slot = 0; slot < this.#slotCount; slot++) this.#slots.add(slot);
    this.#overlay = overlay;
    this.rejoinOverlay();
  }

  /** The share of slots that no record uses any more. */
  get waste(): number {
    return 1 - this.#slots.size / (this.#slotCount || 1);
  }

  /** Call it when the overlay's answers have changed. */
  rejoinOverlay(): void {
    this.#epss = new Column();
    for (let slot = this.#slotCount - 1; slot >= 0; slot--) this.#joinOverlay(slot);
  }

  put(records: readonly CveRecord[]): void {
    const newRows = [];
    for (const record of records) {
      const id = idToNumber(record.id);
      const text = [record.description.en, record.description.fr, ...record.products].join(" ");
      const textHash = hashText(`${text} ${record.cwe}`);
      let slot = this.#slots.get(id);
      if (slot !== undefined) this.#flags.live.set(slot, false);
      if (record.rejected) continue;
      if (slot === undefined || this.#columns.textHash.values[slot] !== textHash) {
        slot = this.#slotCount++;
        newRows.push({ slot, words: new Set(splitWords(text).concat(record.cwe.map(cweWord))) });
        this.#columns.id.set(slot, id);
        this.#slots.add(slot);
        this.#columns.textHash.set(slot, textHash);
        this.#joinOverlay(slot);
      }
      this.#describe(slot, record);
    }
    if (newRows.length) this.#words.add(newRows);
  }

  search(query: CveQuery): Position[] {
    const { id, publishedAt, severity } = this.#columns;
    const matches = this.#flags.live.clone();
    const anyOf = (sets: Bitset[]) => sets.reduce((union, set) => union.or(set), new Bitset());
    if (query.severities?.length) matches.and(anyOf(query.severities.map((name) => this.#flags[name])));
    if (query.cwes?.length) matches.and(anyOf(query.cwes.map((cwe) => this.#words.find(cweWord(cwe)))));
    if (query.kev) matches.and(this.#kev);
    if (query.ransomware) matches.and(this.#ransomware);
    if (query.poc !== undefined) matches[query.poc ? "and" : "andNot"](anyOf([this.#poc, this.#flags.exploit]));
    if (query.publishedSince !== undefined) matches.and(publishedAt.between(query.publishedSince));
    if (query.q) matchText(matches, { q: query.q, ids: id, words: this.#words });
    const key = { recent: publishedAt, severity, epss: this.#epss }[query.sort];
    return firstMatches(matches, { order: { key, publishedAt, id }, limit: query.limit, after: query.after });
  }

  counts(now: Date): CveCounts {
    const { live, critical } = this.#flags;
    const count = (set: Bitset) => live.clone().and(set).size;
    return {
      total: live.size,
      kev: count(this.#kev),
      ransomware: count(this.#ransomware),
      critical: count(critical),
      publishedLast7Days: count(this.#columns.publishedAt.between(now.getTime() - WEEK_MS)),
    };
  }

  /** Shares memory with the index: write it out before the next `put`. */
  save(): SavedIndex {
    return {
      words: this.#words.save(),
      columns: recordOf(COLUMNS, (name) => this.#columns[name].values.subarray(0, this.#slotCount)),
      flags: recordOf(FLAGS, (name) => this.#flags[name].words),
    };
  }

  close(): void {
    this.#words.close();
  }

  #describe(slot: number, { cvss, publishedAt, hasExploit }: CveRecord): void {
    const severity = severityOf(cvss);
    const rank = CVE_SEVERITIES.indexOf(severity) * SEVERITY_STEP + Math.round((cvss?.score ?? 0) * 10);
    this.#columns.severity.set(slot, rank);
    this.#columns.publishedAt.set(slot, Math.max(0, publishedAt ?? 0));
    for (const name of CVE_SEVERITIES) this.#flags[name].set(slot, name === severity);
    this.#flags.exploit.set(slot, hasExploit);
    this.#flags.live.set(slot);
  }

  #joinOverlay(slot: number): void {
    const id = this.#columns.id.values[slot];
    const kev = this.#overlay.kev(id);
    this.#kev.set(slot, kev !== undefined);
    this.#ransomware.set(slot, kev?.ransomware ?? false);
    this.#poc.set(slot, this.#overlay.hasPoc(id));
    // Shifted, so that a record with no score comes after one that scores 0.
    const score = this.#overlay.epssScore(id);
    this.#epss.set(slot, score === undefined ? 0 : score + 1);
  }
}
