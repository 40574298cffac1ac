import { MAIL } from "../support/app.ts";

export const KIB = 1024;

export const mailOf = (size) => MAIL.padEnd(size, "a");

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 2));
}

/** Sends the head of an upload. The test sends as much of the body as it likes. */
export async function beginUpload(app, framing) {
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(app.origin).port) });
  const send = (text) => connection.write(new TextEncoder().encode(text));
  await send(
    `POST /v1/eml/analyze HTTP/1.1\r\nHost: a\r\nX-API-Key: ${app.token}\r\n` +
      `Content-Type: message/rfc822\r\n${framing}\r\n\r\n`,
  );
  async function answer() {
    const buffer = new Uint8Array(4096);
    let text = "";
    while (!text.endsWith("}")) {
      const length = await connection.read(buffer);
      if (length === null) break;
      text += new TextDecoder().decode(buffer.subarray(0, length));
    }
    return text;
  }
  return { send, answer, [Symbol.dispose]: () => connection.close() };
}

/** A pool that answers nothing until it is opened. */
export function heldPool() {
  const gate = Promise.withResolvers();
  const sizes = [];
  async function analyze(bytes) {
    sizes.push(bytes.length);
    await gate.promise;
    return { kind: "refused", refusal: { kind: "not_mail", looksLike: null } };
  }
  return { healthy: true, sizes, open: gate.resolve, analyze };
}
