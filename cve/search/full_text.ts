import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setImmediate } from "node:timers/promises";

// Words arrive split and folded, so the tokenizer only has to cut at spaces. The file is disposable: no journal on disk.
const SETUP = `
  PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -16000;
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(text, content='', columnsize=0, detail=none, tokenize=ascii)`;

/** Merged in one go, between two turns of the event loop. */
const MERGE_PAGES = 32;

/** A contentless FTS5 table from words to slots, in a scratch file, since only a file can be saved and restored. */
export class FullText {
  #path = Deno.makeTempFileSync({ prefix: "emlscope-index-" });
  #file = Deno.openSync(this.#path, { read: true });
  #database: DatabaseSync;
  #insert: StatementSync;
  #select: StatementSync;

  constructor(saved?: Uint8Array) {
    if (saved) Deno.writeFileSync(this.#path, saved);
    this.#database = new DatabaseSync(this.#path);
    this.#database.exec(SETUP);
    this.#insert = this.#database.prepare("INSERT INTO words (rowid, text) VALUES (?, ?)");
    // One string crosses into JavaScript many times faster than one object a row.
    this.#select = this.#database.prepare("SELECT json_group_array(rowid) AS slots FROM words WHERE words MATCH ?");
    // Where an open file can be unlinked, not even a crash leaves it behind.
    if (Deno.build.os !== "windows") Deno.removeSync(this.#path);
  }

  add(rows: readonly { slot: number; words: readonly string[] }[]): void {
    this.#database.exec("BEGIN");
    for (const { slot, words } of rows) this.#insert.run(slot, words.join(" "));
    this.#database.exec("COMMIT");
  }

  /** `word` comes from `splitWords`, so it holds no quote. */
  find(word: string, { isPrefix }: { isPrefix: boolean }): number[] {
    const { slots } = this.#select.get(`"${word}"${isPrefix ? "*" : ""}`) as { slots: string };
    return JSON.parse(slots);
  }

  /** Merges the table's segments, about 18 after an import, since each word is looked up in every one. */
  async compact(): Promise<void> {
    const changes = () => this.#database.prepare("SELECT total_changes() AS count").get()!.count as number;
    // A negative size merges across levels. The command itself counts as one change (FTS5 §6.8).
    for (let before = -Infinity; changes() - before > 1; await setImmediate()) {
      before = changes();
      this.#database.exec(`INSERT INTO words (words, rank) VALUES ('merge', -${MERGE_PAGES})`);
    }
  }

  save(): Uint8Array {
    const bytes = new Uint8Array(this.#file.statSync().size);
    this.#file.seekSync(0, Deno.SeekMode.Start);
    for (let size = 0; size < bytes.length;) size += this.#file.readSync(bytes.subarray(size))!;
    return bytes;
  }

  close(): void {
    this.#database.close();
    this.#file.close();
    if (Deno.build.os === "windows") Deno.removeSync(this.#path);
  }
}
