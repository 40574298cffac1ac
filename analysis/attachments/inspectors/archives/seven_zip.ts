/** 7z: names, sizes and encryption from the header. The members stay packed. */
import type { Budget, Limit } from "../../../common/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { Cursor } from "../../../bytes/mod.ts";
import { listMembers } from "./listing.ts";
import { decodeLzma, isOversizedModel } from "./lzma.ts";
import { decodeLzma2 } from "./lzma2.ts";
import { reportEncryptedList } from "./members.ts";
import { AES, Header, ID, readFiles, readStreams } from "./seven_zip_header.ts";

const COPY = "00", LZMA = "030101", LZMA2 = "21", SIGNATURE_SIZE = 32, MIB = 1024 * 1024;
const LIST_BYTES: Limit = { amount: 4 * MIB, honest: MIB, name: { en: "4 MiB of 7z lists", fr: "4 Mio de listes 7z" } };
const ODDLY_PACKED = {
  en: "the list of this archive is packed in a way that archivers do not use",
  fr: "la liste de cette archive est compressée d'une façon que les archiveurs n'emploient pas",
};

type Decoder = (packed: Uint8Array, options: { size: number; budget: Budget }) => Uint8Array | null;

function decoderFor(coders: Map<string, Uint8Array>): Decoder | null {
  if (coders.size !== 1) return null;
  if (coders.has(COPY)) return (packed, { size }) => packed.subarray(0, size);
  if (coders.has(LZMA2)) return decodeLzma2;
  const properties = coders.get(LZMA)?.[0];
  if (properties === undefined || isOversizedModel(properties)) return null;
  return (packed, { size }) => decodeLzma(packed, { properties, size });
}

function unpackHeader(
  header: Header,
  { body, inspection }: { body: Uint8Array; inspection: Inspection },
): Header | null {
  const { budget } = inspection, { packedAt, blocks } = readStreams(header);
  if (blocks[0]?.size === undefined) throw new Error("The 7z header is damaged");
  const [{ coders, size }] = blocks, decode = decoderFor(coders);
  if (coders.has(AES)) reportEncryptedList(inspection);
  else if (!decode) inspection.skipped(ODDLY_PACKED, { excessive: true });
  else if (budget.take(LIST_BYTES, size)) {
    const bytes = decode(body.subarray(packedAt), { size, budget });
    return bytes && new Header(bytes, budget);
  }
  return null;
}

export const inspect7z: Inspector = (bytes, inspection) => {
  const start = new Cursor(bytes.subarray(12, SIGNATURE_SIZE)), body = bytes.subarray(SIGNATURE_SIZE);
  const offset = start.uint(8), size = start.uint(8);
  if (size === 0 && body.length === 0) return;
  const plain = new Header(body.subarray(offset, offset + size), inspection.budget);
  if (!inspection.budget.take(LIST_BYTES, plain.left)) return;
  const header = plain.accept(ID.packedHeader) ? unpackHeader(plain, { body, inspection }) : plain;
  if (header) listMembers(readFiles(header), inspection);
};
