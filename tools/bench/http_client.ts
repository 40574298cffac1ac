/** A keep-alive HTTP/1.1 client. It shares the cores with the server, so it does far less work than `fetch`. */
import { Buffer } from "node:buffer";

export interface Answer {
  status: number;
  body: Buffer;
}

export function encodeRequest(
  path: string,
  { headers = {}, body }: { headers?: Record<string, string>; body?: Uint8Array },
): Uint8Array {
  const fields = {
    Host: "localhost",
    Connection: "keep-alive",
    ...headers,
    ...(body && { "Content-Length": body.length }),
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`).join("");
  return Buffer.concat([
    Buffer.from(`${body ? "POST" : "GET"} ${path} HTTP/1.1\r\n${lines}\r\n`),
    body ?? Buffer.alloc(0),
  ]);
}

async function writeAll(socket: Deno.TcpConn, bytes: Uint8Array): Promise<void> {
  for (let sent = 0; sent < bytes.length;) sent += await socket.write(bytes.subarray(sent));
}

export class Connection {
  #socket: Deno.TcpConn | null = null;
  #buffer = Buffer.alloc(256 * 1024);

  constructor(readonly port: number) {}

  /** The body is valid until the next call. */
  async send(request: Uint8Array): Promise<Answer> {
    if (!this.#socket) {
      this.#socket = await Deno.connect({ hostname: "127.0.0.1", port: this.port });
      this.#socket.setNoDelay(true);
    }
    // A refusal can come before the upload is over, so the answer is read meanwhile. The read reports a broken socket.
    let isSent = false;
    writeAll(this.#socket, request).then(() => isSent = true, () => {});
    let size = 0, head = "", bodyStart = 0, end = Infinity;
    while (size < end) {
      if (size === this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], size * 2);
      const count = await this.#socket.read(this.#buffer.subarray(size));
      if (count === null) throw new Error("The server closed the connection before it answered");
      size += count;
      if (bodyStart) continue;
      head = this.#buffer.toString("latin1", 0, Math.min(size, 2048));
      if (!head.includes("\r\n\r\n")) continue;
      bodyStart = head.indexOf("\r\n\r\n") + 4;
      end = bodyStart + Number(/^content-length: *(\d+)/im.exec(head)![1]);
    }
    if (!isSent || /^connection: *close/im.test(head.slice(0, bodyStart))) this[Symbol.dispose]();
    return { status: Number(head.slice(9, 12)), body: this.#buffer.subarray(bodyStart, end) };
  }

  /** Milliseconds until a 200. */
  async time(request: Uint8Array): Promise<number> {
    const started = performance.now();
    const { status, body } = await this.send(request);
    if (status !== 200) throw new Error(`Expected 200 and got ${status}: ${body.toString("utf8", 0, 300)}`);
    return performance.now() - started;
  }

  [Symbol.dispose](): void {
    this.#socket?.close();
    this.#socket = null;
  }
}

/** The status and the error code, such as `200` or `503 server_busy`, or `no answer`. */
export async function outcomeOf(connection: Connection, request: Uint8Array): Promise<string> {
  try {
    const { status, body } = await connection.send(request);
    return status === 200 ? "200" : `${status} ${JSON.parse(body.toString()).error.code}`;
  } catch {
    connection[Symbol.dispose]();
    return "no answer";
  }
}

export const BUSY = "503 server_busy";
