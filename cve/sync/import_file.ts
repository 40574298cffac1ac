import { type Chunks, FeedError, reasonOf } from "../../feeds/mod.ts";
import type { FileFormat } from "../sources/file_format.ts";
import type { Batch } from "../sources/record_file.ts";
import type { ImportReader } from "./import_reader.ts";
import type { Run } from "./run.ts";
import { storeBatch } from "./steps.ts";
import { emptyTally, noteSuccess, type Tally } from "./state.ts";
import { replaceTable, type TableName } from "./tables.ts";

const REPORT_ITEMS = 5000;

export interface ImportResult extends Tally {
  path: string;
  /** Null when the format is unknown. */
  kind: TableName | "records" | null;
  error: string | null;
}

/** A fault of the file is returned, not thrown. The whole records that came before it stay stored. */
export async function importFile(
  run: Run,
  { path, reader }: { path: string; reader: ImportReader },
): Promise<ImportResult> {
  const { state, store, now, signal } = run;
  const tally = emptyTally();
  let kind: ImportResult["kind"] = null, error: string | null = null;
  try {
    const items = reader.read(path, signal), format = (await items.next()).value as FileFormat;
    if (format === "json" || format === "lines") {
      kind = "records";
      for await (const batch of items as AsyncIterable<Batch>) {
        await storeBatch(batch, { run, tally, sinceYear: 0 });
        if (batch.position % REPORT_ITEMS === 0) run.report(`${path}: ${batch.position} records so far`);
      }
      if (tally.read === tally.skipped) throw new FeedError("The file holds no readable NVD or CVE JSON 5 record");
      await store.markRefreshed(now());
    } else {
      kind = format;
      Object.assign(tally, await replaceTable(items as Chunks, { store, state, name: format }));
      // The table is no longer the download that the ETag names.
      delete state.sources[format]?.etag;
    }
    noteSuccess(state, kind === "records" ? "import" : kind, { at: now(), tally });
  } catch (fault) {
    signal.throwIfAborted();
    error = reasonOf(fault);
  }
  await run.save();
  return { path, kind, ...tally, error };
}
