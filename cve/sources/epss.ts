import { type Chunks, FeedError, splitLines, textOf } from "../../feeds/mod.ts";
import { type EpssTable, EpssTableBuilder } from "../record/epss_table.ts";
import { parseCveId } from "../record/id.ts";
import type { Epss } from "../record/types.ts";

export const EPSS_HEADER = /^"?cve"?,"?epss"?,"?percentile\b/im;

const MAX_ROWS = 1_500_000;

type Row = Epss & { id: string };

/** Reads FIRST's whole daily CSV. */
export async function readEpss(chunks: Chunks): Promise<{ table: EpssTable; unreadable: number }> {
  const rows = new EpssTableBuilder();
  let hasHeader = false, endsWell = false, unreadable = 0;
  for await (const lines of splitLines(chunks)) {
    for (const bytes of lines) {
      const line = textOf(bytes);
      if (line.startsWith("#")) continue;
      if (!hasHeader) {
        hasHeader = EPSS_HEADER.test(line);
        if (!hasHeader) throw new FeedError("The file is not an EPSS table: it lacks the header cve,epss,percentile");
        continue;
      }
      const row = readRow(line);
      endsWell = row !== null || line.split(",", 3)[2]?.length > 0;
      if (!row) unreadable++;
      else if (rows.add(row).size > MAX_ROWS) throw new FeedError(`The table has more than ${MAX_ROWS} rows`);
    }
  }
  if (rows.size === 0) throw new FeedError("The table holds no readable row");
  if (!endsWell) throw new FeedError("The table is cut short");
  return { table: rows.build(), unreadable };
}

function readRow(line: string): Row | null {
  const cells = line.replaceAll('"', "").split(",", 3);
  const id = parseCveId(cells[0].trim()), score = readShare(cells[1]), percentile = readShare(cells[2]);
  return id && score !== null && percentile !== null ? { id, score, percentile } : null;
}

function readShare(cell = ""): number | null {
  const share = cell.trim() ? Number(cell) : NaN;
  return share >= 0 && share <= 1 ? share : null;
}
