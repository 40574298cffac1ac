import { Buffer } from "node:buffer";
import { constants, crc32, deflateRawSync, deflateSync } from "node:zlib";
import { nestedZip, zip } from "../../tests/support/files/archives.ts";
import { Connection } from "./http_client.ts";
import { type Figure, memoryMb, type Suite } from "./measure.ts";
import { type Attachment, messageWith } from "./messages.ts";
import { startSubject } from "./subject.ts";

const WARM_UPS = 20;

/** A flushed run of deflate blocks can be repeated, so the gigabyte never exists here. */
function gigabyteZip(): Uint8Array {
  const megabyte = Buffer.alloc(2 ** 20);
  const runs = Array(1024).fill(deflateRawSync(megabyte, { finishFlush: constants.Z_FULL_FLUSH }));
  const crc = runs.reduce((sum) => crc32(megabyte, sum), 0);
  return zip([{ name: "zeros.bin", packed: Buffer.concat([...runs, deflateRawSync("")]), size: 2 ** 30, crc }]);
}

function pngChunk(type: string, data: Uint8Array): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

function hugePng(): Uint8Array {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(50_000, 0);
  header.writeUInt32BE(50_000, 4);
  header[8] = 8; // bits a pixel
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", header),
    pngChunk("IDAT", deflateSync(Buffer.alloc(50_001 * 100))),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
}

async function* measure(label: string, file: Attachment): AsyncGenerator<Figure> {
  await using server = await startSubject({ EMLSCOPE_WORKERS: "1" });
  const upload = (attached: Attachment) => server.upload(messageWith(attached));
  const request = upload(file);
  using connection = new Connection(server.port);
  for (let i = 0; i < WARM_UPS; i++) await connection.time(upload({ name: "small.zip", content: nestedZip(1) }));

  const beforeMb = memoryMb(server.pid, "VmRSS"), started = performance.now();
  const { status, body } = await connection.send(request);
  const elapsed = performance.now() - started;
  if (status !== 200) throw new Error(`${label}: expected 200 and got ${status}`);
  const signals: { id: string; evidence: string[] }[] = JSON.parse(body.toString()).verdict.signals;
  const skipped = signals.find(({ id }) => id === "content_not_inspected")?.evidence.join().replaceAll("[.]", ".");
  if (!skipped?.includes(file.name)) throw new Error(`${label}: nothing says what was skipped`);
  yield { name: `${label}, time`, value: elapsed, unit: "ms", atMost: 2000 };
  yield { name: `${label}, extra memory`, value: memoryMb(server.pid, "VmHWM") - beforeMb, unit: "MB", atMost: 100 };
}

/** Each file meets a new server, since the peak of a process never falls. */
export const attachmentSuite: Suite = async function* () {
  yield* measure("ZIP that unpacks to 1 GB", { name: "large.zip", content: gigabyteZip() });
  yield* measure("ZIP nested 50 deep", { name: "deep.zip", content: nestedZip(50) });
  yield* measure("PNG of 50,000 × 50,000 pixels", { name: "wide.png", content: hugePng() });
};
