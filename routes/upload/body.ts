import { ApiError, serverBusy } from "../errors/api_error.ts";
import { explainSizeLimit } from "./sizes.ts";
import type { Ticket, Uploads } from "./uploads.ts";

/** Up to here a body is read in one native call. That shows no progress, so all of it is due within the idle time. */
const ONE_CALL_BYTES = 128 * 1024;
/** The first charge for a body of unknown length. */
const FIRST_GUESS_BYTES = 256 * 1024;

interface BodyLimits {
  maxBytes: number;
  /** How many times the body's size it takes to decode it. */
  copies: number;
}

/** Reads a body into a buffer of its own and of its exact size, within the room that `ticket` gets for it. */
export async function readBody(
  request: Request,
  { ticket, maxBytes, copies }: BodyLimits & { ticket: Ticket },
): Promise<Uint8Array<ArrayBuffer>> {
  const { uploads } = ticket;
  const declared = request.headers.has("transfer-encoding") ? 0 : Number(request.headers.get("content-length"));
  if (declared > maxBytes) throw tooLarge(uploads, maxBytes);
  const capacity = declared > 0 ? declared : Math.floor(FIRST_GUESS_BYTES / copies);
  if (!await ticket.reserve(capacity, copies)) return refuse(chunksOf(request, { uploads, maxBytes }));

  if (declared > 0 && declared <= ONE_CALL_BYTES) {
    const bytes = await uploads.watch.within(request.bytes(), uploads.limits.idleMs).catch(interrupted);
    if (!bytes) throw tooSlow(uploads);
    return bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice();
  }

  const chunks = chunksOf(request, { uploads, maxBytes });
  let bytes = new Uint8Array(capacity);
  let size = 0;
  for await (const chunk of chunks) {
    if (size + chunk.length > bytes.length) {
      // In one step: bodies that each held a part of the room and waited for more would block each other.
      if (!await ticket.reserve(maxBytes, copies)) await refuse(chunks);
      bytes = new Uint8Array(bytes.buffer.transferToFixedLength(maxBytes));
    }
    bytes.set(chunk, size);
    size += chunk.length;
  }
  ticket.shrink(size * copies);
  return size === bytes.length ? bytes : new Uint8Array(bytes.buffer.transferToFixedLength(size));
}

/** Reads a body that is not a message, and so has a limit of its own to name. */
export async function readBodyUpTo(
  request: Request,
  limits: BodyLimits & { ticket: Ticket },
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await readBody(request, limits);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "payload_too_large")) throw error;
    const { maxBytes } = limits;
    throw new ApiError(error.code, {
      ...error.options,
      message: { en: `The body may be ${maxBytes} bytes at most.`, fr: `Le corps est limité à ${maxBytes} octets.` },
    });
  }
}

async function* chunksOf(
  request: Request,
  { uploads, maxBytes }: { uploads: Uploads; maxBytes: number },
): AsyncGenerator<Uint8Array> {
  if (!request.body) return;
  const { watch, limits } = uploads;
  const reader = request.body.getReader();
  let leftMs = limits.totalMs;
  let size = 0;
  while (true) {
    const startedMs = watch.nowMs;
    const result = await watch.within(reader.read(), Math.min(limits.idleMs, leftMs)).catch(interrupted);
    if (result?.done) return;
    leftMs -= watch.nowMs - startedMs;
    if (!result || leftMs < 0) throw tooSlow(uploads);
    size += result.value.length;
    if (size > maxBytes) throw tooLarge(uploads, maxBytes);
    yield result.value;
    free(result.value);
  }
}

/** Reads the rest of the body and keeps none of it. A client that is still sending would see a reset, not the answer. */
async function refuse(chunks: AsyncGenerator<Uint8Array>): Promise<never> {
  try {
    while (!(await chunks.next()).done);
  } catch {
    // However the body ends, the answer is the same.
  }
  throw serverBusy();
}

/** Frees the bytes now, if their buffer holds nothing else. The collector would let tens of megabytes pile up first. */
export function free(bytes: Uint8Array<ArrayBuffer>): void {
  if (bytes.length === bytes.buffer.byteLength) bytes.buffer.transfer(0);
}

export function tooLarge({ limits }: Uploads, maxBytes: number): ApiError {
  return new ApiError("payload_too_large", {
    message: explainSizeLimit(limits.fileBytes),
    details: { max_bytes: maxBytes },
  });
}

function tooSlow({ limits }: Uploads): ApiError {
  const idle = limits.idleMs / 1000, total = limits.totalMs / 1000;
  return new ApiError("empty_body", {
    message: {
      en: `The upload was too slow, so nothing was analysed. It may pause for ${idle} s and take ${total} s in all.`,
      fr: `L'envoi était trop lent et rien n'a été analysé. Il peut s'arrêter ${idle} s et durer ${total} s en tout.`,
    },
  });
}

function interrupted(): never {
  throw new ApiError("empty_body", {
    message: {
      en: "The upload stopped before its end, so nothing was analysed. Send it again.",
      fr: "L'envoi s'est interrompu avant la fin et rien n'a été analysé. Renvoyez-le.",
    },
  });
}
