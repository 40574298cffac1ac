/** Files of CVE records: an NVD feed or API page, bare NVD records, or CVE JSON 5. */
import { type Chunks, FeedError, splitLines } from "../../feeds/mod.ts";
import type { KevEntry, SourceRecord } from "../record/types.ts";
import { parseJson, type Piece, splitJson } from "./json_splitter.ts";
import { asObject } from "./loose_json.ts";
import { readNvdKev } from "./nvd_kev.ts";
import { readNvdRecord } from "./nvd_record.ts";
import { readProgramRecord } from "./program_record.ts";

const BATCH_ITEMS = 200;

export interface Batch {
  records: SourceRecord[];
  /** NVD's copies of the KEV entries of these records. */
  exploited: KevEntry[];
  unreadable: number;
  /** How many items of the file come up to the end of this batch. */
  position: number;
}

export class RecordFile {
  /** The last envelope's `totalResults`, once the file is read. */
  totalResults: number | null = null;
  position = 0;
  #pieces: AsyncIterable<Piece[]>;
  #envelopeStart = 0;
  #mayBeShort: boolean;

  /** `mayBeShort` is for a page whose reader goes on from where it ends. */
  constructor(chunks: Chunks, layout: "json" | "lines" = "json", { mayBeShort = false } = {}) {
    this.#mayBeShort = mayBeShort;
    this.#pieces = layout === "json" ? splitJson(chunks) : linesAsItems(chunks);
  }

  /** The first `skip` items are passed over unparsed. */
  async *batches(skip = 0): AsyncGenerator<Batch> {
    let records: SourceRecord[] = [], exploited: KevEntry[] = [], unreadable = 0;
    for await (const pieces of this.#pieces) {
      for (const { kind, bytes } of pieces) {
        if (kind === "envelope") this.#closeEnvelope(parseJson(bytes));
        if (kind === "envelope" || ++this.position <= skip) continue;
        const item = asObject(parseJson(bytes)), record = readRecord(item);
        const entry = record && readNvdKev(asObject(item.cve ?? item), record);
        if (entry) exploited.push(entry);
        if (record) records.push(record);
        else unreadable++;
        if (records.length + unreadable < BATCH_ITEMS) continue;
        yield { records, exploited, unreadable, position: this.position };
        records = [];
        exploited = [];
        unreadable = 0;
      }
    }
    if (records.length || unreadable) yield { records, exploited, unreadable, position: this.position };
  }

  #closeEnvelope(envelope: unknown): void {
    if (envelope === undefined) throw new FeedError("The JSON is malformed");
    const { resultsPerPage, totalResults, startIndex } = asObject(envelope);
    const found = this.position - this.#envelopeStart;
    this.#envelopeStart = this.position;
    this.totalResults = typeof totalResults === "number" ? totalResults : null;
    // A mirror may echo the page size that was asked for.
    const promised = Math.min(Number(resultsPerPage), Number(totalResults) - Number(startIndex ?? 0));
    if (found < promised && !this.#mayBeShort) {
      throw new FeedError(`The file announces ${promised} records and holds ${found}`);
    }
  }
}

function readRecord(item: unknown): SourceRecord | null {
  const { cve, cveMetadata } = asObject(item);
  return cveMetadata ? readProgramRecord(item) : readNvdRecord(cve ?? item);
}

async function* linesAsItems(chunks: Chunks): AsyncGenerator<Piece[]> {
  for await (const lines of splitLines(chunks)) yield lines.map((bytes) => ({ kind: "item", bytes }));
}
