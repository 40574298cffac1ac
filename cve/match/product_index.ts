import { idToNumber } from "../record/id.ts";
import type { CveRecord, Cvss } from "../record/types.ts";
import { Column } from "../search/column.ts";
import { SlotTable } from "../search/slot_table.ts";
import { Names, nameTextsOf, type SavedNames } from "./names.ts";
import { RangeLists, type SavedRanges } from "./range_lists.ts";
import { NumberList, TextTable } from "./tables.ts";

/** Raise it with any change to `SavedProducts`, to what is indexed or to `spelling.ts`. Another version is rebuilt. */
export const PRODUCT_INDEX_VERSION = 2;

export interface SavedProducts {
  names: SavedNames;
  ranges: SavedRanges;
  scores: string[];
  ids: Float64Array;
  slots: Record<"score" | "lacksRanges" | "rowCount", Uint32Array>;
  /** In the order of their slots. */
  rows: Record<"name" | "list", Uint32Array>;
}

/** The slot of a row that a later version of its record has replaced. */
const DEAD = 0xffffffff;

/**
 * Which records name which product, and with which ranges. Each record has a slot for good, and a row for each name in
 * it. The rows of one name are chained, so a new one costs no allocation.
 */
export class ProductIndex {
  readonly names: Names;
  readonly ranges: RangeLists;
  #scores: TextTable;
  #parsedScores = new Map<number, Cvss | null>();
  #ids: Column;
  #slotOfId: SlotTable;
  #slots: Record<keyof SavedProducts["slots"] | "firstRow", NumberList>;
  /** `previous`, like `#lastRows`, holds a row plus one, or 0 at the end of the chain. */
  #rows: Record<keyof SavedProducts["rows"] | "slot" | "previous", NumberList>;
  /** By name. */
  #lastRows = new NumberList();
  #recordCounts = new NumberList();
  /** Chains that were walked since the last change. Side by side, their rows read several times faster. */
  #gathered = new Map<number, Uint32Array>();
  #withoutRanges = 0;

  constructor(saved?: SavedProducts) {
    this.names = new Names(saved?.names);
    this.ranges = new RangeLists(saved?.ranges);
    this.#scores = new TextTable(saved?.scores);
    this.#ids = new Column(saved?.ids);
    this.#slotOfId = new SlotTable(this.#ids);
    const slotCount = saved?.ids.length ?? 0, rowCount = saved?.rows.name.length ?? 0;
    this.#slots = {
      score: new NumberList(saved?.slots.score),
      lacksRanges: new NumberList(saved?.slots.lacksRanges),
      rowCount: new NumberList(saved?.slots.rowCount),
      firstRow: new NumberList(new Uint32Array(slotCount)),
    };
    this.#rows = {
      name: new NumberList(saved?.rows.name),
      list: new NumberList(saved?.rows.list),
      slot: new NumberList(new Uint32Array(rowCount)),
      previous: new NumberList(new Uint32Array(rowCount)),
    };
    for (let slot = 0, row = 0; slot < slotCount; slot++) {
      this.#slotOfId.add(slot);
      this.#withoutRanges += this.#slots.lacksRanges.values[slot];
      this.#slots.firstRow.values[slot] = row;
      for (const end = row + this.#slots.rowCount.values[slot]; row < end; row++) this.#chain(row, slot);
    }
  }

  get slotCount(): number {
    return this.#slots.score.length;
  }

  /** False while a record of stored format 1 waits for its ranges. */
  get hasAllRanges(): boolean {
    return this.#withoutRanges === 0;
  }

  put(records: readonly CveRecord[]): void {
    for (const { id, affected, rejected, cvss } of records) {
      const slot = this.#slotFor(idToNumber(id));
      const lacksRanges = Number(!affected && !rejected);
      this.#withoutRanges += lacksRanges - this.#slots.lacksRanges.values[slot];
      this.#slots.lacksRanges.values[slot] = lacksRanges;
      this.#slots.score.values[slot] = this.#scores.intern(cvss ? JSON.stringify(cvss) : "");
      const rows = (rejected ? [] : affected ?? []).flatMap((product) => {
        const list = this.ranges.intern(product.ranges);
        return nameTextsOf(product).map((text) => ({ name: this.names.intern(text), list }));
      });
      this.#replaceRows(slot, rows);
    }
  }

  recordCount(name: number): number {
    return this.#recordCounts.values[name] ?? 0;
  }

  /** For each of its rows the slot, then the list of ranges. */
  rowsOf(name: number): Uint32Array {
    let rows = this.#gathered.get(name);
    if (rows) return rows;
    this.#gathered.set(name, rows = new Uint32Array(this.recordCount(name) * 2));
    const slots = this.#rows.slot.values, lists = this.#rows.list.values, previous = this.#rows.previous.values;
    for (let next = this.#lastRows.values[name], at = 0; next; next = previous[next - 1]) {
      if (slots[next - 1] === DEAD) continue;
      rows[at++] = slots[next - 1];
      rows[at++] = lists[next - 1];
    }
    return rows;
  }

  /** The names that a record lists. */
  namesIn(id: number): Uint32Array {
    const slot = this.#slotOfId.get(id);
    if (slot === undefined) return new Uint32Array(0);
    const first = this.#slots.firstRow.values[slot];
    return this.#rows.name.values.subarray(first, first + this.#slots.rowCount.values[slot]);
  }

  idAt(slot: number): number {
    return this.#ids.values[slot];
  }

  cvssAt(slot: number): Cvss | null {
    const score = this.#slots.score.values[slot];
    if (!this.#parsedScores.has(score)) this.#parsedScores.set(score, JSON.parse(this.#scores.texts[score] || "null"));
    return this.#parsedScores.get(score)!;
  }

  /** Leaves dead rows out. Shares memory with the index: write it out before the next `put`. */
  save(): SavedProducts {
    const { score, lacksRanges, rowCount, firstRow } = this.#slots;
    const liveRows = rowCount.save().reduce((sum, count) => sum + count, 0);
    const rows = { name: new Uint32Array(liveRows), list: new Uint32Array(liveRows) };
    for (let slot = 0, saved = 0; slot < this.slotCount; slot++) {
      for (let i = 0; i < rowCount.values[slot]; i++, saved++) {
        rows.name[saved] = this.#rows.name.values[firstRow.values[slot] + i];
        rows.list[saved] = this.#rows.list.values[firstRow.values[slot] + i];
      }
    }
    return {
      names: this.names.save(),
      ranges: this.ranges.save(),
      scores: this.#scores.texts,
      ids: this.#ids.values.subarray(0, this.slotCount),
      slots: { score: score.save(), lacksRanges: lacksRanges.save(), rowCount: rowCount.save() },
      rows,
    };
  }

  #slotFor(id: number): number {
    let slot = this.#slotOfId.get(id);
    if (slot !== undefined) return slot;
    slot = this.slotCount;
    for (const column of Object.values(this.#slots)) column.push(0);
    this.#ids.set(slot, id);
    this.#slotOfId.add(slot);
    return slot;
  }

  #replaceRows(slot: number, rows: readonly { name: number; list: number }[]): void {
    const { name: names, list: lists, slot: slots, previous } = this.#rows;
    const first = this.#slots.firstRow.values[slot], count = this.#slots.rowCount.values[slot];
    const isSame = count === rows.length &&
      rows.every(({ name, list }, i) => names.values[first + i] === name && lists.values[first + i] === list);
    if (isSame) return;
    if (this.#gathered.size) this.#gathered.clear();
    for (let row = first; row < first + count; row++) {
      slots.values[row] = DEAD;
      this.#recordCounts.values[names.values[row]]--;
    }
    this.#slots.firstRow.values[slot] = names.length;
    this.#slots.rowCount.values[slot] = rows.length;
    for (const { name, list } of rows) {
      lists.push(list);
      slots.push(0);
      previous.push(0);
      this.#chain(names.push(name), slot);
    }
  }

  #chain(row: number, slot: number): void {
    const name = this.#rows.name.values[row];
    while (this.#lastRows.length <= name) {
      this.#lastRows.push(0);
      this.#recordCounts.push(0);
    }
    this.#rows.slot.values[row] = slot;
    this.#rows.previous.values[row] = this.#lastRows.values[name];
    this.#lastRows.values[name] = row + 1;
    this.#recordCounts.values[name]++;
  }
}
