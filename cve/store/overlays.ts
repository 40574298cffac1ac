/**
 * KEV, EPSS and the PoC index. They name ids that have no record yet and can withdraw an entry, so each is a table of its
 * own, replaced whole and joined by id.
 */
import { isDeepStrictEqual } from "node:util";
import { chunksOf, commit } from "../../storage/mod.ts";
import { countChanges, type EpssTable, EpssTableBuilder, findEpss } from "../record/epss_table.ts";
import { idToNumber, isStorableId, numberToId } from "../record/id.ts";
import { stubOf } from "../record/stub.ts";
import type { CveRecord, CveSummaryFacts, Epss, KevEntry, Poc } from "../record/types.ts";
import type { Overlay } from "../search/overlay_join.ts";
import { hashText } from "../search/tokenizer.ts";
import { type Manifest, readBlob, writeBlob } from "./blobs.ts";
import { KevTable, type SavedKev } from "./kev_table.ts";
import { KEYS } from "./keys.ts";

export const OVERLAY_NAMES = ["kev", "poc", "epss"] as const;
type OverlayName = typeof OVERLAY_NAMES[number];

/** Ten values of the largest size fit one commit. */
const POCS_PER_COMMIT = 10;

/** A map is stored as the list of its entries. */
interface Tables {
  kev: KevTable;
  /** A hash of each id's entries, which are stored under keys of their own. */
  poc: Map<number, number>;
  epss: EpssTable;
}

export interface Replaced {
  total: number;
  changed: number;
}

export class Overlays implements Overlay {
  /** Rises whenever a table is replaced. */
  revision = 0;
  #kv: Deno.Kv;
  #versions: Partial<Record<OverlayName, string>> = {};
  #tables: Tables = {
    kev: new KevTable(),
    poc: new Map(),
    epss: new EpssTableBuilder().build(),
  };

  constructor(kv: Deno.Kv) {
    this.#kv = kv;
  }

  get kevEntries(): ReadonlyMap<number, KevEntry> {
    return this.#tables.kev.entries;
  }

  get kevChanges(): ReadonlyMap<number, number> {
    return this.#tables.kev.changedAt;
  }

  kev(id: number): KevEntry | undefined {
    return this.kevEntries.get(id);
  }

  hasPoc(id: number): boolean {
    return this.#tables.poc.has(id);
  }

  epssScore(id: number): number | undefined {
    return this.epss(id)?.score;
  }

  epss(id: number): Epss | null {
    return findEpss(this.#tables.epss, id);
  }

  /** What stands for the record of a KEV entry that has none. */
  stubFor(id: string): CveRecord | null {
    const entry = isStorableId(id) && this.kev(idToNumber(id));
    return entry ? stubOf(entry, this.kevChanges.get(idToNumber(id)) ?? 0) : null;
  }

  join(record: CveRecord): CveSummaryFacts {
    const id = isStorableId(record.id) ? idToNumber(record.id) : -1;
    const changedAt = Math.max(record.updatedAt, this.kevChanges.get(id) ?? 0);
    return { ...record, changedAt, kev: this.kev(id) ?? null, dedicatedPoc: this.hasPoc(id), epss: this.epss(id) };
  }

  /** Loads the tables whose manifest is new. `manifests` follows `OVERLAY_NAMES`. Returns whether any was. */
  async follow(manifests: Deno.KvEntryMaybe<Manifest>[]): Promise<boolean> {
    const loaded = await Promise.all(OVERLAY_NAMES.map(async (name, index) => {
      const { value, versionstamp } = manifests[index];
      if (!value || versionstamp === this.#versions[name]) return null;
      const table = await readBlob<object>(this.#kv, name, value);
      return table ? { name, table, versionstamp } : null;
    }));
    for (const { name, table, versionstamp } of loaded.filter((found) => found !== null)) {
      if (name === "kev") this.#tables.kev = new KevTable(table as SavedKev);
      else Object.assign(this.#tables, { [name]: Array.isArray(table) ? new Map(table) : table });
      this.#versions[name] = versionstamp;
      this.revision++;
    }
    return loaded.some(Boolean);
  }

  async replaceKev(entries: readonly KevEntry[], now: Date): Promise<Replaced> {
    const { saved, total, changed } = this.#tables.kev.replacedBy(entries, now);
    if (changed) await writeBlob(this.#kv, { name: "kev", value: saved });
    return { total, changed };
  }

  /** An id that is listed keeps its entry. */
  addKev(entries: readonly KevEntry[], now: Date): Promise<Replaced> {
    return this.replaceKev([...entries, ...this.#tables.kev.entries.values()], now);
  }

  async replacePocs(index: ReadonlyMap<string, Poc[]>): Promise<Replaced> {
    const table = new Map<number, number>();
    for (const [id, pocs] of index) {
      if (isStorableId(id) && pocs.length) table.set(idToNumber(id), hashText(JSON.stringify(pocs)));
    }
    const changed = differingIds(this.#tables.poc, table);
    for (const numbers of chunksOf(changed, POCS_PER_COMMIT)) {
      await commit(() =>
        numbers.reduce((operation, number) => {
          const id = numberToId(number);
          return table.has(number) ? operation.set(KEYS.pocs(id), index.get(id)) : operation.delete(KEYS.pocs(id));
        }, this.#kv.atomic())
      );
    }
    // Last, so that a killed run writes its entries again.
    if (changed.length) await writeBlob(this.#kv, { name: "poc", value: [...table] });
    return { total: table.size, changed: changed.length };
  }

  async replaceEpss(table: EpssTable): Promise<Replaced> {
    const changed = countChanges(this.#tables.epss, table);
    if (changed) await writeBlob(this.#kv, { name: "epss", value: table });
    return { total: table.ids.length, changed };
  }
}

function differingIds<T>(before: Map<number, T>, after: Map<number, T>): number[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((id) =>
    !isDeepStrictEqual(before.get(id), after.get(id))
  );
}
