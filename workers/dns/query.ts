/** A stub resolver. Deno's own reports SERVFAIL as a missing name, which would turn an outage into a failed check. */
import type { Buffer } from "node:buffer";
import { randomInt } from "node:crypto";
import dnsPacket from "dns-packet";
import type { Answer, Question } from "../../analysis/contract.ts";
import { type DnsServer, SilentServer } from "./servers.ts";
import { sendTcp, sendUdp } from "./transport.ts";

/** The size that crosses any network unfragmented. Larger answers come over TCP. */
const UDP_PAYLOAD_BYTES = 1232;
/** The id and the flags, which even a reply cut in mid-record still has. */
const ID_AND_FLAGS_BYTES = 4;
const RESPONSE_FLAG = 0x8000;

export interface Reply {
  answer: Answer;
  /** The shortest lifetime among the records. Infinity without any. */
  ttlSeconds: number;
  bytes: number;
}

interface Packet {
  rcode: string;
  flag_aa: boolean;
  flag_ra: boolean;
  questions: Question[];
  answers: { type: string; ttl: number; data: string | Buffer[] | { preference: number; exchange: string } }[];
  authorities: { type: string }[];
}

type Received = Packet & { bytes: number };

/** Asks one server. Rejects with the cause when it gives no usable answer. */
export async function query(
  question: Question,
  { server, timeoutMs }: { server: DnsServer; timeoutMs: number },
): Promise<Reply> {
  const deadline = performance.now() + timeoutMs;
  let packet = await exchange(question, { server, deadline, hasEdns: true });
  // How a server that predates EDNS turns it down (RFC 6891 §7).
  if (packet.rcode === "FORMERR") packet = await exchange(question, { server, deadline, hasEdns: false });
  if (!isConclusive(packet)) throw new Error(`the name server answered ${packet.rcode}`);
  if (isReferral(packet, question)) throw new Error("the name server refers to others instead of resolving the name");
  return { ...readRecords(packet, question), bytes: packet.bytes };
}

/** One request over UDP, repeated over TCP if its reply is truncated. */
async function exchange(
  question: Question,
  { server, deadline, hasEdns }: { server: DnsServer; deadline: number; hasEdns: boolean },
): Promise<Received> {
  const request = {
    type: "query",
    id: randomInt(0x10000),
    flags: dnsPacket.RECURSION_DESIRED,
    questions: [question],
    additionals: hasEdns ? [{ type: "OPT", name: ".", udpPayloadSize: UDP_PAYLOAD_BYTES }] : [],
  };
  const { promise, resolve, reject } = Promise.withResolvers<Received>();
  const done = new AbortController();
  const timer = setTimeout(
    () => reject(new SilentServer("the name server did not answer")),
    Math.max(0, deadline - performance.now()),
  );
  const route = {
    server,
    signal: done.signal,
    fail: () => reject(new SilentServer("the name server cannot be reached")),
  };
  function acceptWhole(bytes: Buffer): boolean {
    const packet = kindOfReply(bytes, request.id) === "whole" ? decode(bytes) : null;
    if (!packet || !isAbout(packet, question)) return false;
    resolve({ ...packet, bytes: bytes.length });
    return true;
  }
  let isOverTcp = false;
  function acceptDatagram(bytes: Buffer): boolean {
    if (kindOfReply(bytes, request.id) !== "truncated") return acceptWhole(bytes);
    if (!isOverTcp) sendTcp(dnsPacket.streamEncode(request), { ...route, accept: acceptWhole });
    isOverTcp = true;
    return true;
  }
  try {
    sendUdp(dnsPacket.encode(request), { ...route, accept: acceptDatagram });
    return await promise;
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

function kindOfReply(bytes: Buffer, id: number): "whole" | "truncated" | "stray" {
  if (bytes.length < ID_AND_FLAGS_BYTES || bytes.readUInt16BE(0) !== id) return "stray";
  const flags = bytes.readUInt16BE(2);
  if (!(flags & RESPONSE_FLAG)) return "stray";
  return flags & dnsPacket.TRUNCATED_RESPONSE ? "truncated" : "whole";
}

function isConclusive({ rcode }: Packet): boolean {
  return rcode === "NOERROR" || rcode === "NXDOMAIN";
}

/** A server that could not read the question does not repeat it. */
function isAbout(packet: Packet, { name, type }: Question): boolean {
  const [echo] = packet.questions;
  return echo ? echo.name.toLowerCase() === name && echo.type === type : !isConclusive(packet);
}

/** An empty reply means "no record" only from the zone itself, or from a resolver that went there (RFC 2308 §2.2). */
function isReferral({ rcode, answers, authorities, flag_aa, flag_ra }: Packet, question: Question): boolean {
  const names = (wanted: string) => authorities.some(({ type }) => type === wanted);
  if (rcode === "NXDOMAIN" || answers.some(({ type }) => type === question.type)) return false;
  // After an alias, the mark of authority covers the alias alone.
  const isFromZone = names("SOA") || (flag_aa && answers.length === 0);
  const isResolved = flag_ra && !names("NS");
  return !isFromZone && !isResolved;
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
