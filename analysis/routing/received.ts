import {
  MAX_HOST_LENGTH,
  normalizeHost,
  normalizeIp,
  parseMailDate,
  type Token,
  tokenize,
  truncate,
} from "../common/mod.ts";
import type { HeaderField } from "../message/mod.ts";

/** One Received line. */
export interface Received {
  /** Of the header field. */
  position: number;
  /** The name that the client gave: its own claim. */
  helo: string | null;
  reverseDns: string | null;
  ip: string | null;
  by: string | null;
  protocol: string | null;
  tls: boolean;
  date: Date | null;
}

/** The clauses come first and the date last: only a long list of recipients lies between. */
const MAX_CLAUSES_LENGTH = 2000;
const MAX_TAIL_LENGTH = 300;
const MAX_PROTOCOL_LENGTH = 40;

const KEYWORD = /^(?:from|by|via|with|id|for)$/i;
const DATE_START = /\b(?:\d\d? [a-z]{3,9} \d{2,4} |[a-z]{3} {1,2}\d\d? |\d{4}-\d\d-\d\d[ T])\d\d?:\d/i;
const TLS_PROTOCOL = /^(?:(?:E|UTF8)?[SL]MTPSA?|HTTPS)\b/i;
const TLS_REMARK = /(?:\(|version=|using |with |over |tls=)(?:START)?(?:TLS|SSL)|\btls TLS_|transport security/i;
const MAY_HOLD_ADDRESS = /\d\.\d|:/;
const HELO_REMARK = /(?:^|\s)(?:helo=|[el]hlo |helo )(\S+)/i;

export function parseReceived({ value, position }: HeaderField): Received {
  const head = value.slice(0, MAX_CLAUSES_LENGTH);
  const clauses = splitClauses(tokenize(head));
  const protocol = readProtocol(clauses.get("with") ?? []);
  const { helo, reverseDns, ip } = readClient(clauses.get("from") ?? []);
  return {
    position,
    helo,
    reverseDns,
    ip,
    by: hostName(clauses.get("by")?.find(({ kind }) => kind === "word")?.text),
    protocol,
    tls: TLS_PROTOCOL.test(protocol ?? "") || TLS_REMARK.test(head),
    date: readDate(value.slice(-MAX_TAIL_LENGTH)),
  };
}

/** Keywords are whole words outside comments (RFC 5321 §4.4). The first clause of each kind counts. */
function splitClauses(tokens: Token[]): Map<string, Token[]> {
  const clauses = new Map<string, Token[]>();
  let current: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const word = token.kind === "word" && KEYWORD.test(token.text) ? token.text.toLowerCase() : "";
    // A client may greet with "by" or ";": the remark that follows gives it away.
    const isGreeting = index === 1 && clauses.has("from") && tokens[2]?.kind === "comment";
    if (token.kind === "semicolon" && !isGreeting) break;
    if (word && !isGreeting) {
      current = [];
      if (!clauses.has(word)) clauses.set(word, current);
    } else current.push(token);
  }
  return clauses;
}

function readClient(tokens: Token[]): Pick<Received, "helo" | "reverseDns" | "ip"> {
  const first = tokens[0]?.kind === "word" ? tokens[0].text : undefined;
  let greeting: string | undefined;
  let seen: { ip: string; name?: string } | undefined;
  for (const { text } of first ? tokens.slice(1) : tokens) {
    const said = HELO_REMARK.exec(text)?.[1];
    greeting ??= said;
    seen ??= findAddress(said ? text.replace(HELO_REMARK, "") : text);
  }
  // Exim, qmail and Yahoo put the greeting in a remark, and what they saw in its place.
  const reverse = hostName(greeting ? first : seen?.name);
  return {
    helo: hostName(greeting ?? first),
    reverseDns: reverse && reverse !== "unknown" && !normalizeIp(reverse) ? reverse : null,
    ip: seen?.ip ?? (first ? addressIn(first) : null),
  };
}

/** The address in a remark, and the reverse name before it. */
function findAddress(remark: string): { ip: string; name?: string } | undefined {
  if (!MAY_HOLD_ADDRESS.test(remark)) return undefined;
  const words = remark.split(/[\s,()]+|(?=\[)/).filter(Boolean);
  // A reverse name can look like an address, so the bracketed one comes first.
  let index = words.findIndex((word) => word[0] === "[" && addressIn(word));
  if (index < 0) index = words.findIndex(addressIn);
  if (index < 0) return undefined;
  const name = index === 1 && !remark.includes("may be forged") ? afterIdent(words[0]) : undefined;
  return { ip: addressIn(words[index])!, name: name && /^[\w.-]+$/.test(name) ? name : undefined };
}

function addressIn(word: string): string | null {
  if (!MAY_HOLD_ADDRESS.test(word)) return null;
  return normalizeIp(/^(?:\[[^\]]*\]|[\d.]{7,15}(?=:\d+$))/.exec(word)?.[0] ?? afterIdent(word));
}

function afterIdent(word: string): string {
  return word.slice(word.lastIndexOf("@") + 1);
}

function hostName(word: string | undefined): string | null {
  if (!word) return null;
  return addressIn(word) ?? (normalizeHost(truncate(word, MAX_HOST_LENGTH)) || null);
}

function readProtocol(tokens: Token[]): string | null {
  const words = tokens.filter(({ kind }) => kind === "word").map(({ text }) => text);
  const name = /^Microsoft SMTP(?: Server|SVC)/i.exec(words.join(" "))?.[0] ?? words[0];
  return name ? truncate(name, MAX_PROTOCOL_LENGTH) : null;
}

function readDate(tail: string): Date | null {
  const semicolon = tail.lastIndexOf(";");
  // The last semicolon may be missing, or lie in a remark.
  const date = semicolon < 0 ? null : parseMailDate(tail.slice(semicolon + 1));
  if (date) return date;
  const start = tail.search(DATE_START);
  return start < 0 ? null : parseMailDate(tail.slice(start));
}
