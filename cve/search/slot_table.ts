import type { Column } from "./column.ts";

/** Finds the latest slot of an id. It reads the ids from their column, so it takes a tenth of a Map's memory. */
export class SlotTable {
  size = 0;
  #ids: Column;
  /** Open addressing. A cell is a slot plus one, or 0 when free. */
  #cells: Uint32Array;

  constructor(ids: Column, expected = 0) {
    this.#cells = new Uint32Array(2 ** Math.ceil(Math.log2(Math.max(1024, 2 * expected + 2))));
    this.#ids = ids;
  }

  get(id: number): number | undefined {
    const cell = this.#cells[this.#find(id)];
    return cell ? cell - 1 : undefined;
  }

  /** The column must already hold the slot's id. */
  add(slot: number): void {
    const place = this.#find(this.#ids.values[slot]);
    if (!this.#cells[place]) this.size++;
    this.#cells[place] = slot + 1;
    if (this.size * 2 < this.#cells.length) return;
    const cells = this.#cells;
    this.#cells = new Uint32Array(cells.length * 2);
    for (const cell of cells) if (cell) this.#cells[this.#find(this.#ids.values[cell - 1])] = cell;
  }

  #find(id: number): number {
    const cells = this.#cells, mask = cells.length - 1;
    let place = Math.imul(id >>> 0, 0x9e3779b1) >>> Math.clz32(mask);
    while (cells[place] && this.#ids.values[cells[place] - 1] !== id) place = (place + 1) & mask;
    return place;
  }
}
