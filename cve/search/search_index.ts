import { idToNumber } from "../record/id.ts";
import { severityOf } from "../record/severity.ts";
import { stubOf } from "../record/stub.ts";
import { CVE_SEVERITIES, type CveRecord, type KevEntry } from "../record/types.ts";
import { Bitset } from "./bitset.ts";
import { Column } from "./column.ts";
import { type Overlay, OverlayJoin } from "./overlay_join.ts";
import type { CveCounts, CveQuery, Plan, Position } from "./query.ts";
import { SlotTable } from "./slot_table.ts";
import { exactId, matchText, type Texts } from "./text_match.ts";
import { firstMatches } from "./top.ts";
import { type SavedWords, WordIndex } from "./word_index.ts";
import { cweWord, hashText, indexedWords, versionWords } from "./tokenizer.ts";

/** Raise it with a change that a saved index cannot be read under. An index of another version is rebuilt. */
export const INDEX_VERSION = 1;

const WEEK_MS = 7 * 24 * 3600 * 1000;
/** Severity orders first, then the score in tenths. */
const SEVERITY_STEP = 1000;

const COLUMNS = ["id", "publishedAt", "severity", "textHash", "changedAt"] as const;
const FLAGS = ["live", "exploit", "stub", "wholeVersions", ...CVE_SEVERITIES] as const;

export interface SavedIndex {
  words: SavedWords;
  /** Format 1 has neither this, nor the column of change times, nor the flags `stub` and `wholeVersions`. */
  hasChangeTimes?: boolean;
  columns: Record<typeof COLUMNS[number], Float64Array>;
  flags: Record<typeof FLAGS[number], Uint32Array>;
}

function recordOf<K extends string, V>(keys: readonly K[], value: (key: K) => V): Record<K, V> {
  return Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<K, V>;
}

/** Finds and orders records. Each has a slot; a record whose text changes moves to a new one, and its old one dies. */
export class SearchIndex {
  /** It comes from a format 1 snapshot, and cannot yet filter or sort by the time of change. */
  lacksChangeTimes: boolean;
  #words: WordIndex;
  #columns: Record<typeof COLUMNS[number], Column>;
  #flags: Record<typeof FLAGS[number], Bitset>;
  #slots: SlotTable;
  #slotCount: number;
  #overlay: Overlay;
  /** Made when first needed, since an index that is loading or being rebuilt has no use for it. */
  #join: OverlayJoin | null = null;

  constructor(overlay: Overlay, saved?: SavedIndex) {
    this.#words = new WordIndex(saved?.words);
    this.#columns = recordOf(COLUMNS, (name) => new Column(saved?.columns[name]));
    this.#flags = recordOf(FLAGS, (name) => new Bitset(saved?.flags[name]));
    this.#slotCount = saved?.columns.id.length ?? 0;
    this.#slots = new SlotTable(this.#columns.id, this.#slotCount);
    for (let slot = 0; slot < this.#slotCount; slot++) this.#slots.add(slot);
    this.#overlay = overlay;
    this.lacksChangeTimes = saved !== undefined && !saved.hasChangeTimes;
    // Every column must reach the last slot.
    if (this.#slotCount) this.#columns.changedAt.raise(this.#slotCount - 1, 0);
  }

  /** The share of slots that no record uses any more. */
  get waste(): number {
    return 1 - this.#slots.size / (this.#slotCount || 1);
  }

  /** Call it when the overlay's answers have changed. */
  rejoinOverlay(): void {
    this.#join = null;
  }

  put(records: readonly CveRecord[]): void {
    const { live, stub, wholeVersions } = this.#flags;
    const newRows = [];
    for (const record of records) {
      const id = idToNumber(record.id);
      // A rejected record has a slot too, which keeps a stub from taking its place.
      const text = record.rejected ? "" : [record.description.en, record.description.fr, ...record.products].join(" ");
      const textHash = hashText(`${text} ${record.cwe}${versionWords(text)}`);
      let slot = this.#slots.get(id);
      if (slot !== undefined) live.set(slot, false);
      if (slot === undefined || (!record.rejected && this.#columns.textHash.values[slot] !== textHash)) {
        slot = this.#slotCount++;
        newRows.push({ slot, words: record.cwe.reduce((words, cwe) => words.add(cweWord(cwe)), indexedWords(text)) });
        this.#columns.id.set(slot, id);
        this.#slots.add(slot);
        this.#columns.textHash.set(slot, textHash);
        this.#join?.addKev(slot, id);
      }
      stub.set(slot, record.isStub ?? false);
      this.#columns.changedAt.set(slot, Math.max(record.updatedAt, this.#overlay.kevChanges.get(id) ?? 0));
      if (record.rejected) continue;
      wholeVersions.set(slot);
      this.#describe(slot, record);
    }
    if (newRows.length) this.#words.add(newRows);
  }

  /** Fills in what `lacksChangeTimes` tells of. */
  addChangeTimes(records: readonly CveRecord[]): void {
    for (const record of records) {
      const slot = this.#slots.get(idToNumber(record.id));
      if (slot === undefined || this.#flags.stub.has(slot)) this.put([record]);
      else this.#columns.changedAt.raise(slot, record.updatedAt);
    }
  }

  search(query: CveQuery, plan: Plan): Position[] {
    const join = this.#joined();
    const { id, publishedAt, severity, changedAt } = this.#columns;
    const matches = this.#flags.live.clone();
    const anyOf = (sets: Bitset[]) => sets.reduce((union, set) => union.or(set), this.#slotsOf([]));
    if (query.severities?.length) matches.and(anyOf(query.severities.map((name) => this.#flags[name])));
    if (query.cwes?.length) {
      matches.and(anyOf(query.cwes.map((cwe) => this.#words.find(cweWord(cwe), { into: this.#slotsOf([]) }))));
    }
    if (query.kev) matches.and(join.kev);
    if (query.ransomware) matches.and(join.ransomware);
    if (query.poc !== undefined) {
      matches[query.poc ? "and" : "andNot"](anyOf([join.poc(this.#slotCount), this.#flags.exploit]));
    }
    if (query.publishedSince !== undefined) matches.and(publishedAt.between(query.publishedSince));
    if (query.changedSince !== undefined) matches.and(changedAt.between(query.changedSince));
    if (query.kevAddedSince !== undefined) matches.and(this.#slotsOf(join.kevIndex.addedSince(query.kevAddedSince)));
    const texts: Texts = {
      ids: id,
      find: (word, { isPrefix }) =>
        this.#words.find(word, { isPrefix, into: this.#slotsOf(join.kevIndex.named(word, { isPrefix })) }),
      slotsOf: (ids) => this.#slotsOf(ids),
      stubsAbout: (scope) => this.#slotsOf(join.kevIndex.about(scope)).and(this.#flags.stub),
      wholeVersions: this.#flags.wholeVersions,
    };
    matchText(matches, { plan, texts });
    const key = query.sort === "epss"
      ? join.epss(this.#slotCount)
      : { recent: publishedAt, severity, changed: changedAt }[query.sort];
    const pinned = this.#slots.get(exactId(plan.idPrefix) ?? -1);
    return firstMatches(matches, { order: { key, publishedAt, id }, pinned, limit: query.limit, after: query.after });
  }

  counts(now: Date): CveCounts {
    const { kev, ransomware } = this.#joined();
    const { live, critical } = this.#flags;
    const count = (set: Bitset) => live.clone().and(set).size;
    return {
      total: live.size,
      kev: count(kev),
      ransomware: count(ransomware),
      critical: count(critical),
      publishedLast7Days: count(this.#columns.publishedAt.between(now.getTime() - WEEK_MS)),
    };
  }

  /** Makes searches faster, and changes no answer. */
  compact(): Promise<void> {
    return this.#words.compact();
  }

  /** Shares memory with the index: write it out before the next `put`. */
  save(): SavedIndex {
    // Or a search would do it, and change the index, during the write.
    this.#joined();
    return {
      hasChangeTimes: !this.lacksChangeTimes,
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

  #slotsOf(ids: Iterable<number>): Bitset {
    const slots = Bitset.withRoom(this.#slotCount);
    for (const id of ids) {
      const slot = this.#slots.get(id);
      if (slot !== undefined) slots.set(slot);
    }
    return slots;
  }

  #entriesWithoutRecord(): KevEntry[] {
    return [...this.#overlay.kevEntries].filter(([id]) => {
      const slot = this.#slots.get(id);
      return slot === undefined || this.#flags.stub.has(slot);
    }).map(([, entry]) => entry);
  }

  /** Brings in the overlay, with the stubs and the change times that follow from it. */
  #joined(): OverlayJoin {
    if (this.#join) return this.#join;
    const { kevEntries, kevChanges } = this.#overlay;
    this.#flags.live.andNot(this.#flags.stub);
    this.put(this.#entriesWithoutRecord().map((entry) => stubOf(entry, 0)));
    const join = new OverlayJoin(this.#overlay, this.#columns.id);
    for (const id of kevEntries.keys()) join.addKev(this.#slots.get(id)!, id);
    for (const [id, time] of kevChanges) {
      const slot = this.#slots.get(id);
      if (slot !== undefined) this.#columns.changedAt.raise(slot, time);
    }
    return this.#join = join;
  }
}
