import { type Token, tokenize, unquote } from "../common/mod.ts";
import type { HeaderField } from "../message/mod.ts";
import { domainIn } from "./fields.ts";

/** One `method=result` with what follows it. Names and the result are in lower case. */
export interface MethodResult {
  method: string;
  result: string;
  properties: Map<string, string>;
  comment: string;
}

export interface ResultsHeader {
  position: number;
  /** The authserv-id. Microsoft writes none. */
  id: string | null;
  /** The `i=` of an ARC copy. */
  instance: number | null;
  results: MethodResult[];
}

const METHODS = new Set(["spf", "dkim", "dmarc", "arc", "compauth"]);

const RESULT_VARIANTS = new Map([
  ["success", "pass"],
  ["dkim_pass", "pass"],
  ["hardfail", "fail"],
  ["dkim_fail", "fail"],
  ["perm_fail", "permerror"],
  ["permfail", "permerror"],
  ["temp_fail", "temperror"],
  ["tempfail", "temperror"],
]);

/** Reads Authentication-Results (RFC 8601 §2.2) or its ARC copy, in the dialects that receivers write. */
export function parseResultsHeader({ value, position }: HeaderField): ResultsHeader {
  const segments = splitSegments(tokenize(value));
  const instance = /^i=(\d{1,3})$/i.exec(firstWord(segments[0]));
  if (instance) segments.shift();
  const first = firstWord(segments[0] ?? []);
  const id = first.includes("=") ? null : domainIn(unquote(first).split("/")[0]);
  // Elsewhere a second method in one segment can only be text that the sender slipped in.
  const unseparated = id !== null && id.endsWith(".yahoo.com") && !value.includes(";");
  const results = unseparated ? readUnseparated(segments[0]) : segments.flatMap((tokens) => readResult(tokens) ?? []);
  return { position, id, instance: instance && +instance[1], results };
}

/** The standard spelling of a result, or null when the text is no keyword. */
export function normalizeResult(text: string): string | null {
  const result = /^[a-z_-]{1,32}(?![a-z_-])/.exec(text.toLowerCase())?.[0];
  return result ? RESULT_VARIANTS.get(result) ?? result : null;
}

/** Reads the `name=value` words, of which the first of a name wins, and joins the comments. */
export function readDetails(tokens: Token[]): Pick<MethodResult, "properties" | "comment"> {
  const properties = new Map<string, string>();
  let comment = "";
  for (const { kind, text } of tokens) {
    if (kind === "comment") comment += `${text} `;
    const at = kind === "word" ? text.indexOf("=") : -1;
    if (at < 1) continue;
    const name = text.slice(0, at).toLowerCase();
    if (!properties.has(name)) properties.set(name, unquote(text.slice(at + 1)));
  }
  return { properties, comment };
}

function splitSegments(tokens: Token[]): Token[][] {
  const segments: Token[][] = [[]];
  let joinsNext = false;
  for (const token of tokens) {
    const segment = segments[segments.length - 1];
    const last = segment.at(-1);
    const isWord = token.kind === "word";
    // The grammar allows spaces around "=", but "header.from= action=none" holds an empty value.
    const joins: boolean = isWord && (token.text[0] === "=" || (joinsNext && !token.text.includes("=")));
    if (token.kind === "semicolon") segments.push([]);
    else if (joins && last?.kind === "word") last.text += token.text;
    else segment.push(token);
    joinsNext = isWord && token.text.endsWith("=");
  }
  return segments;
}

function firstWord(tokens: Token[]): string {
  return tokens.find(({ kind }) => kind === "word")?.text ?? "";
}

/** `dkim/1` carries a version, and `spfResult` is a variant of `spf`. */
function methodOf(name: string): string | null {
  const method = name.toLowerCase().replace(/(?:\/\d|result)$/, "");
  return METHODS.has(method) ? method : null;
}

function readResult(tokens: Token[]): MethodResult | null {
  const details = readDetails(tokens);
  const pairs = [...details.properties];
  // `spfResult=` can follow its properties.
  const [name, value] = pairs.find(([name]) => name === "spfresult") ?? pairs[0] ?? ["", ""];
  const [method, result] = [methodOf(name), normalizeResult(value)];
  return method && result ? { method, result, ...details } : null;
}

/** Yahoo once wrote no separators, and the DKIM properties ahead of their result. */
function readUnseparated(tokens: Token[]): MethodResult[] {
  const { properties, comment } = readDetails(tokens);
  return [...properties].flatMap(([name, value]) => {
    const [method, result] = [methodOf(name), normalizeResult(value)];
    return method && result ? [{ method, result, properties, comment }] : [];
  });
}
