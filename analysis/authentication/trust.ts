import { isWithin } from "../common/mod.ts";
import type { HeaderBlock } from "../message/mod.ts";
import { type MailRoute, MICROSOFT, operatorOf } from "../routing/mod.ts";
import type { MethodResult, ResultsHeader } from "./results_header.ts";

/** What one server recorded, over one or more headers. */
export interface Recording {
  receiver: string | null;
  operator: string | null;
  headers: ResultsHeader[];
  results: MethodResult[];
}

export interface TrustContext {
  headers: HeaderBlock;
  route: MailRoute;
  trustedReceivers: readonly string[];
}

/** The name under which Microsoft's header, which has no id, is reported. */
const MICROSOFT_RECEIVER = "protection.outlook.com";

/** These put every result in one header, so a second in their name is never part of it. */
const SINGLE_HEADER_OPERATORS = new Set([MICROSOFT, "google.com", "yahoo.com"]);

export function writerOf({ id }: ResultsHeader): string {
  return id ? operatorOf(id) : MICROSOFT;
}

/** Picks the receiver's own results. `spf` is the top Received-SPF, used when they hold no SPF. */
export function selectRecording(
  { all, spf }: { all: ResultsHeader[]; spf: ResultsHeader | undefined },
  context: TrustContext,
): Recording {
  const top = all.find((header) => isBelievable(header, context));
  const headers = top ? groupOf(top, all, context) : [];
  const results = mergeResults(headers);
  const lacksSpf = !results.some(({ method }) => method === "spf");
  const fallback = spf && lacksSpf && isOwnSpf(spf, top, context) ? spf : undefined;
  results.push(...fallback?.results ?? []);

  const { operators, entry } = context.route;
  // Other servers omit the id too: only a sign of Microsoft earns its name.
  const isMicrosoft = operators.has(MICROSOFT) ||
    results.some(({ method, properties }) => method === "compauth" || properties.has("action"));
  const named = headers.find((header) => header.results.length) ?? top;
  const receiver = named?.id ?? (top && isMicrosoft ? MICROSOFT_RECEIVER : fallback?.id) ??
    (results.length ? entry?.by : null) ?? null;
  return { receiver, operator: receiver && operatorOf(receiver), headers, results };
}

/** For each method, the highest header that reports it wins. */
export function mergeResults(headers: ResultsHeader[]): MethodResult[] {
  const owners = new Map<string, ResultsHeader>();
  return headers.flatMap((header) =>
    header.results.filter(({ method, properties }) => {
      // Some servers give the greeting's SPF result a header of its own.
      const key = method === "spf" && properties.has("smtp.helo") && !properties.has("smtp.mailfrom") ? "helo" : method;
      if (!owners.has(key)) owners.set(key, header);
      return owners.get(key) === header;
    })
  );
}

function isBelievable(header: ResultsHeader, { route, trustedReceivers }: TrustContext): boolean {
  if (trustedReceivers.length) {
    if (header.id) return isListed(header.id, trustedReceivers);
    if (!trustedReceivers.some((name) => operatorOf(name.toLowerCase()) === MICROSOFT)) return false;
  }
  return isAboveEntry(header, route) || route.operators.has(writerOf(header));
}

function isListed(id: string, trustedReceivers: readonly string[]): boolean {
  return trustedReceivers.some((name) => isWithin(id, name.toLowerCase()));
}

function isAboveEntry({ position }: ResultsHeader, { entry }: MailRoute): boolean {
  return position < (entry?.position ?? Infinity);
}

function groupOf(top: ResultsHeader, all: ResultsHeader[], context: TrustContext): ResultsHeader[] {
  const writer = writerOf(top);
  if (SINGLE_HEADER_OPERATORS.has(writer)) return [top];
  const end = groupEnd(top, context);
  const group = [top];
  for (const header of all.slice(all.indexOf(top) + 1)) {
    if (header.position > end || writerOf(header) !== writer || !isBelievable(header, context)) break;
    group.push(header);
  }
  return group;
}

/** A server writes its headers together: the first sign of the sender's own headers ends the group. */
function groupEnd(top: ResultsHeader, { headers, route }: TrustContext): number {
  if (!route.entry) return Infinity;
  const signs = [route.entry.position, route.senderSide, headers.all("from")[0]?.position ?? Infinity];
  return Math.min(...signs.filter((position) => position > top.position));
}

function isOwnSpf(spf: ResultsHeader, top: ResultsHeader | undefined, context: TrustContext): boolean {
  const { route, trustedReceivers } = context;
  if (trustedReceivers.length && !(spf.id ? isListed(spf.id, trustedReceivers) : top)) return false;
  if (isAboveEntry(spf, route)) return true;
  return spf.position < route.senderSide && spf.id !== null && route.operators.has(operatorOf(spf.id));
}
