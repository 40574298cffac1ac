import { Buffer } from "node:buffer";
import { Readable } from "node:stream";
import { arc } from "mailauth/lib/arc/index.js";
import { dkimVerify } from "mailauth/lib/dkim/verify.js";
import type { VerifiedCheck } from "../schema.ts";
import { check, unfinished } from "./check.ts";
import type { KnownAnswers } from "./known_answers.ts";
import type { Subject } from "./subject.ts";
import type { SignatureChecks } from "./types.ts";

// mailauth is asynchronous, so no deadline can interrupt it: its input is bounded instead.
const MAX_SIGNATURES = 10;
const MAX_HEADER_BYTES = 128 * 1024;
const MAX_HEADER_LINES = 2000;
const MAX_HASHING_MS = 1500;
const CHUNK_BYTES = 32 * 1024;

const NOT_AS_SIGNED = "not checked: an Outlook .msg file does not keep the message as it was signed";

type ArcData = Parameters<typeof arc>[0];

/** The parts of a parsed ARC set that mailauth's types leave out. */
interface ArcSet {
  "arc-seal": { parsed: Partial<Record<"s" | "d", { value: string }>> };
  messageSignature?: { status: { result: string; comment?: string } };
}

export async function checkSignatures({ text, time }: Subject, dns: KnownAnswers): Promise<SignatureChecks> {
  if (text === null) return both(check("neutral", { reason: NOT_AS_SIGNED }));
  const headerEnd = text.search(/\n\r?\n/);
  const excess = findExcess(headerEnd < 0 ? text : text.slice(0, headerEnd));
  if (excess) return both(check("permerror", { reason: `not checked: more than ${excess}` }));
  try {
    const input = Readable.from(timedChunks(text)) as Parameters<typeof dkimVerify>[0];
    const outcome = await dkimVerify(input, { resolver: dns.resolve, curTime: time, strict: true });
    const dkim = outcome.results.map(({ status, signingDomain }) => {
      const unsigned = status.underSized ? `, but leaves the last ${status.underSized} bytes of the body unsigned` : "";
      const fallback = status.result === "pass" ? `the signature is valid${unsigned}` : "the key is too short";
      return check(status.result, { reason: status.comment || fallback, domain: signingDomain });
    });
    return { dkim, arc: await checkChain((outcome as unknown as { arc: ArcData }).arc, dns) };
  } catch (error) {
    return both(unfinished(error));
  }
}

function both(outcome: VerifiedCheck): SignatureChecks {
  return { dkim: [outcome], arc: outcome };
}

function findExcess(headers: string): string | null {
  if (headers.length > MAX_HEADER_BYTES) return `${MAX_HEADER_BYTES / 1024} KB of headers`;
  if (headers.split("\n").length > MAX_HEADER_LINES) return `${MAX_HEADER_LINES} header lines`;
  const signatures = headers.match(/^dkim-signature\s*:/gim)?.length ?? 0;
  return signatures > MAX_SIGNATURES ? `${MAX_SIGNATURES} signatures` : null;
}

/** Line ends are mended here, because mailauth takes a turn of the event loop for each bare LF. */
function* timedChunks(text: string): Generator<Buffer> {
  const end = performance.now() + MAX_HASHING_MS;
  for (let start = 0; start < text.length;) {
    if (performance.now() > end) throw new DOMException("Hashing takes too long.", "TimeoutError");
    const stop = start + CHUNK_BYTES + (text[start + CHUNK_BYTES] === "\n" ? 1 : 0);
    yield Buffer.from(text.slice(start, stop).replace(/\r?\n/g, "\r\n"), "latin1");
    start = stop;
  }
}

async function checkChain(data: ArcData, dns: KnownAnswers): Promise<VerifiedCheck> {
  const { status } = await arc(data, { resolver: dns.resolve, strict: true });
  if (status.result === "none") return check("none", { reason: "the message has no ARC set" });
  const sets = (data.chain || []) as unknown as ArcSet[];
  const seals = sets.map((set) => set["arc-seal"].parsed);
  const domain = seals.at(-1)?.d?.value.toString();
  if (status.result === "pass") return check("pass", { reason: `the chain is valid up to i=${sets.length}`, domain });

  // ARC itself has no temporary result, but a key that could not be read does not show a broken chain.
  const signature = sets.at(-1)?.messageSignature?.status;
  const trouble = seals.map(({ s, d }) => dns.troubleWith(`${s?.value}._domainkey.${d?.value}`)).find(Boolean);
  if (trouble) return check("temperror", { reason: `DNS failure: ${trouble}`, domain });
  const reason = [status.comment, signature?.comment].filter(Boolean).join(": ") || "the chain is malformed";
  return check(signature?.result === "temperror" ? "temperror" : "fail", { reason, domain });
}
