/** A stub resolver. Deno's own reports SERVFAIL as a missing name, which would turn an outage into a failed check. */
import { Buffer } from "node:buffer";
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { connect, isIPv4, isIPv6 } from "node:net";
import dnsPacket from "dns-packet";
import type { Answer, Question } from "../../analysis/contract.ts";
import type { DnsServer } from "./servers.ts";

/** The size that crosses any network unfragmented. Larger answers come over TCP. */
const UDP_PAYLOAD_BYTES = 1232;

export interface Reply {
  answer: Answer;
  /** The shortest lifetime among the records. Infinity without any. */
  ttlSeconds: number;
  bytes: number;
}

interface Packet {
  id: number;
  type: string;
  rcode: string;
  flag_tc: boolean;
  questions: Question[];
  answers: { type: string; ttl: number; data: string | Buffer[] | { preference: number; exchange: string } }[];
}

interface Exchange {
  server: DnsServer;
  signal: AbortSignal;
  /** Returns whether the bytes were the awaited reply. */
  accept(bytes: Buffer): boolean;
  fail(error: Error): void;
}

/** Asks one server. Rejects with the cause when it gives no usable answer. */
export async function query(
  question: Question,
  { server, timeoutMs }: { server: DnsServer; timeoutMs: number },
): Promise<Reply> {
  const request = {
    type: "query",
    id: randomInt(0x10000),
    flags: dnsPacket.RECURSION_DESIRED,
    questions: [question],
    additionals: [{ type: "OPT", name: ".", udpPayloadSize: UDP_PAYLOAD_BYTES }],
  };
  const { promise, resolve, reject } = Promise.withResolvers<Reply>();
  const done = new AbortController();
  const timer = setTimeout(() => reject(new Error("the name server did not answer")), timeoutMs);
  let isOverTcp = false;
  const exchange: Exchange = {
    server,
    signal: done.signal,
    fail: () => reject(new Error("the name server cannot be reached")),
    accept(bytes) {
      const packet = decode(bytes);
      const echo = packet?.questions[0];
      if (packet?.type !== "response" || packet.id !== request.id) return false;
      if (echo?.name.toLowerCase() !== question.name || echo.type !== question.type) return false;
      if (packet.flag_tc) {
        if (!isOverTcp) sendTcp(dnsPacket.streamEncode(request), exchange);
        isOverTcp = true;
      } else if (packet.rcode === "NOERROR" || packet.rcode === "NXDOMAIN") {
        resolve({ ...readRecords(packet, question), bytes: bytes.length });
      } else reject(new Error(`the name server answered ${packet.rcode}`));
      return true;
    },
  };
  try {
    sendUdp(dnsPacket.encode(request), exchange);
    return await promise;
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

function sendUdp(request: Buffer, { server: { host, port }, signal, accept, fail }: Exchange): void {
  const socket = createSocket(isIPv6(host) ? "udp6" : "udp4");
  signal.addEventListener("abort", () => socket.close());
  socket.on("error", fail);
  socket.on(
    "message",
    (bytes, peer) => peer.port === port && (!isIPv4(host) || peer.address === host) && accept(bytes),
  );
  // A local server needs no socket that is open to the network.
  socket.bind(0, host.startsWith("127.") ? "127.0.0.1" : undefined, () => {
    if (!signal.aborted) socket.send(request, port, host, (error) => error && fail(error));
  });
}

function sendTcp(request: Buffer, { server, signal, accept, fail }: Exchange): void {
  const socket = connect(server, () => socket.write(request));
  signal.addEventListener("abort", () => socket.destroy());
  socket.on("error", fail);
  let received = Buffer.alloc(0);
  socket.on("data", (chunk: Buffer) => {
    received = Buffer.concat([received, chunk]);
    if (received.length < 2 || received.length < 2 + received.readUInt16BE(0)) return;
    if (!accept(received.subarray(2))) fail(new Error("unexpected reply"));
  });
}

function decode(bytes: Buffer): Packet | null {
  try {
    return dnsPacket.decode(bytes);
  } catch {
    return null;
  }
}

function readRecords({ answers, rcode }: Packet, { type }: Question): Omit<Reply, "bytes"> {
  // Aliases come first, and the server has followed them.
  const records = answers.filter((record) => record.type === type).map(({ data }) => {
    if (typeof data === "string") return data;
    return Array.isArray(data) ? data.map(String) : { priority: data.preference, exchange: data.exchange };
  });
  return {
    answer: { records, nameExists: rcode === "NOERROR" },
    ttlSeconds: answers.reduce((least, { ttl }) => Math.min(least, ttl), Infinity),
  };
}
