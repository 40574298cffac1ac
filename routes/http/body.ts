import { ApiError } from "../errors/api_error.ts";

const FIRST_GUESS_BYTES = 64 * 1024;

/** Reads a body into a buffer of its own and of its exact size, and stops as soon as it passes `maxBytes`. */
export async function readBody(request: Request, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const declared = Number(request.headers.get("content-length"));
  if (declared > maxBytes) throw tooLarge(maxBytes);
  if (!request.body) return new Uint8Array();

  const reader = request.body.getReader();
  let bytes = new Uint8Array(declared > 0 ? declared : FIRST_GUESS_BYTES);
  let size = 0;
  while (true) {
    const { value: chunk } = await reader.read().catch(interrupted);
    if (!chunk) break;
    const end = size + chunk.length;
    if (end > maxBytes) throw tooLarge(maxBytes);
    if (end > bytes.length) bytes = new Uint8Array(bytes.buffer.transferToFixedLength(Math.min(2 * end, maxBytes)));
    bytes.set(chunk, size);
    size = end;
  }
  return size === bytes.length ? bytes : new Uint8Array(bytes.buffer.transferToFixedLength(size));
}

export function tooLarge(maxBytes: number): ApiError {
  return new ApiError("payload_too_large", { details: { max_bytes: maxBytes } });
}

function interrupted(): never {
  throw new ApiError("empty_body", {
    message: {
      en: "The upload stopped before its end, so nothing was analysed. Send it again.",
      fr: "L'envoi s'est interrompu avant la fin et rien n'a été analysé. Renvoyez-le.",
    },
  });
}
