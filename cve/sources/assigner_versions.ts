/** The versions that one entry of a CVE JSON 5 `affected` list declares affected. */
import { compareVersions } from "../match/versions.ts";
import { conditional, span, type VersionRange } from "../record/affected.ts";
import { asLine, asObjects, type JsonObject } from "./loose_json.ts";
import { isCommit, MAX_PHRASE_CHARS, readPhrase, readSeries, readVersion } from "./version_text.ts";

const NO_START = /^(?:0(?:\.0)*|[*-]|n\/?a|unspecified|unknown|all(?: versions)?|any|)$/i;

/** A null range could not be read. */
interface Claim {
  status: unknown;
  range: VersionRange | null;
}

/** Empty when the entry has no usable version, which leaves the word to the record's other entries. */
export function readAssignerVersions({ versions, defaultStatus, product }: JsonObject): VersionRange[] {
  if (versions === undefined) return [];
  const name = textOf(product);
  const claims = joinHalves(asObjects(versions)).flatMap((entry) => readClaims(entry, name));
  const safe = claims.filter(({ status }) => status === "unaffected");
  const safeRanges = safe.flatMap(({ range }) => range ?? []);
  const listed = claims.flatMap(({ status, range }) => {
    if (!range || status === "unaffected") return [];
    return status === "affected" ? range : conditional(range);
  });
  // Many leave the default on "affected" and list a span that ends at the fix. They mean the span.
  const isListWhole = listed.some(({ to }) => to) && safeRanges.every(({ version }) => version);
  const isRestOpen = defaultStatus === "affected" ? !isListWhole : defaultStatus !== "unaffected" && !listed.length;
  if (isRestOpen && safeRanges.length > 0) {
    const isSure = defaultStatus === "affected" && safeRanges.length === safe.length;
    const rest = gapsBetween(safeRanges).map((range) => isSure ? range : conditional(range));
    const starts = new Set(rest.map(({ from, isConditional }) => !isConditional && from));
    return [...listed.filter(({ version }) => !version || !starts.has(version)), ...rest];
  }
  const hasUnread = claims.some(({ status, range }) => !range && status !== "unaffected");
  return listed.length > 0 && (hasUnread || isRestOpen) ? [...listed, {}] : listed;
}

/** Records converted from version 4 give the two ends of a span as two entries. */
function joinHalves(entries: readonly JsonObject[]): JsonObject[] {
  const joined: JsonObject[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    const [start, end] = last?.lessThan === "unspecified" ? [last, entry] : [entry, last];
    const limit = readVersion(textOf(end?.lessThan ?? end?.lessThanOrEqual));
    const isPair = start.lessThan === "unspecified" && end?.version === "unspecified" && start.status === end.status;
    const from = isPair && limit && readVersion(textOf(start.version));
    if (from && order(from, limit) <= 0) joined[joined.length - 1] = { ...end, version: from };
    else joined.push(entry);
  }
  return joined;
}

function readClaims(entry: JsonObject, productName: string): Claim[] {
  const { status } = entry;
  const version = textOf(entry.version), limit = textOf(entry.lessThan ?? entry.lessThanOrEqual);
  // Commits have no order outside their repository. They repeat what the entries with versions say.
  if (isCommit(version) || isCommit(limit) || (entry.versionType === "git" && !/\./.test(version + limit))) return [];
  const changes = asObjects(entry.changes).map(({ at, status }) => ({ at: readVersion(textOf(at)), status }))
    .filter(({ at }) => at).sort((a, b) => order(a.at, b.at));
  if (!limit && !changes.length) {
    return (NO_START.test(version) ? [null] : readPhrase(version, productName) ?? [null]).map((range) => ({
      status,
      range,
    }));
  }
  const whole = readSpan(version, { limit, isInclusive: entry.lessThan === undefined });
  if (!changes.length) return [{ status, range: whole }];

  const claims: Claim[] = [];
  let current = { status, range: whole ?? {} };
  for (const { at, status } of changes) {
    const { range } = current;
    if (range.to && order(at, range.to) >= (range.toInclusive ? 1 : 0)) break;
    const isInside = !range.from || order(at, range.from) > 0;
    if (isInside) claims.push({ ...current, range: span({ from: range.from, fromInclusive: true, to: at }) });
    current = { status, range: isInside ? span({ ...range, from: at, fromInclusive: true }) : range };
  }
  return [...claims, current];
}

function readSpan(start: string, { limit, isInclusive }: { limit: string; isInclusive: boolean }): VersionRange | null {
  const series = readSeries(limit);
  const to = series?.to ?? readVersion(limit.replace(/^<?=? ?/, ""));
  let from = NO_START.test(start) ? "" : readSeries(start)?.from ?? readVersion(start);
  if (!to && limit === "*") return from || start === "0" ? span({ from: from || "0", fromInclusive: true }) : null;
  // Where it ends is unknown.
  if (!to) return from ? span({ from, fromInclusive: true, isConditional: true }) : null;
  // A start that is not before the end only repeats it: the form demands one.
  if (from && order(from, to) >= 0) from = "";
  return span({ from, fromInclusive: true, to, toInclusive: isInclusive && !series });
}

/** What lies outside all of the ranges. */
function gapsBetween(ranges: readonly VersionRange[]): VersionRange[] {
  const spans = ranges.map((range) =>
    range.version ? { from: range.version, fromInclusive: true, to: range.version, toInclusive: true } : range
  ).sort((a, b) => a.from && b.from ? order(a.from, b.from) : Number(!!a.from) - Number(!!b.from));
  const gaps: VersionRange[] = [];
  let open: VersionRange = {};
  for (const { from, fromInclusive, to, toInclusive } of spans) {
    const lag = !from || from === "0" ? -1 : open.from ? order(from, open.from) : 1;
    if (lag > 0 || (lag === 0 && open.fromInclusive && !fromInclusive)) {
      gaps.push(span({ ...open, to: from, toInclusive: !fromInclusive }));
    }
    if (!to) return gaps;
    const lead = open.from ? order(to, open.from) : 1;
    if (lead > 0 || (lead === 0 && toInclusive)) open = { from: to, fromInclusive: !toInclusive };
  }
  // What follows the last version that is named as safe was most often not out yet.
  return [...gaps, span({ ...open, isConditional: !open.fromInclusive })];
}

/** Whatever `readVersion` returns can be ordered. */
function order(a: string, b: string): number {
  return compareVersions(a, b) ?? 0;
}

function textOf(value: unknown): string {
  return value === undefined ? "" : asLine(value, MAX_PHRASE_CHARS);
}
