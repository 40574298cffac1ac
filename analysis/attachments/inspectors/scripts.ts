/** What the scripts of a page do. They are read as text, never run. */
import type { HtmlFacts } from "../../html/mod.ts";
import { byteString } from "../../bytes/mod.ts";
import { decodeBase64 } from "../../message/mod.ts";
import type { Inspection } from "../inspection.ts";
import { PARTS } from "./embedded.ts";
import { reportWrittenLinks, stepsOf } from "./text.ts";

/** A page with more to read than this is a document, whose scripts are most likely libraries. */
const MAX_THIN_PAGE_TEXT = 1500;
const MAX_REDIRECT_PAGE_TEXT = 300;

const DECODES =
  /\b(?:atob|unescape|fromCharCode|decodeURIComponent|TextDecoder|Uint8Array|CryptoJS)\b|(?:\\x[\da-f]{2}){20}|_0x[\da-f]{4}/;
const EMITS =
  /\b(?:Blob|createObjectURL|msSave(?:OrOpen)?Blob|eval|Function|srcdoc|(?:inner|outer)HTML|document\.write(?:ln)?)\b|\.download\b|\[_0x/;
const NAVIGATES =
  /\blocation(?:\.href)?\s{0,4}=[^=]|\blocation\.(?:replace|assign)\b|\bwindow\.open\b|\[["']location["']\]/;
/** Decoded text that goes straight into the page or is run, which libraries do not do. */
const UNPACKS =
  /\b(?:eval|Function|document\.write(?:ln)?)\s{0,4}\(\s{0,4}(?:(?:\w{1,30}\(){0,2}(?:window\.)?atob\b|(?:unescape|decodeURIComponent)\(["'`](?:%[\da-fA-F]{2}){20})/;
const DESTINATION = /\blocation(?:(?:\.href)?\s{0,4}=|\.(?:replace|assign)\()\s{0,4}["'`](https?:[^"'`\s]+)/g;
const BASE64_LITERAL = /["'`,]([A-Za-z\d+/]{16}[A-Za-z\d+/]*={0,2})/g;
/** Enough to tell what a literal holds. */
const LITERAL_HEAD_LENGTH = 12;
const PAYLOAD = /^(?:MZ|PK|Rar!|7z|%PDF)/;

const LIBRARIES = {
  en: "the scripts of a long page, beyond what they unpack and where they lead",
  fr: "les scripts d'une longue page, hormis ce qu'ils déballent et où ils mènent",
};

export function inspectScripts({ active, text }: HtmlFacts, inspection: Inspection): void {
  for (const { kind, name, url } of active) {
    if (kind === "script" || kind === "handler") inspection.finding("script", url ?? name);
    else if (text.length < MAX_REDIRECT_PAGE_TEXT && url) inspection.finding("redirect", url);
  }
  const code = active.map((element) => element.code).join("\n");
  if (!code.trim()) return;
  const decodes = DECODES.exec(code)?.[0];
  const navigates = text.length < MAX_REDIRECT_PAGE_TEXT && NAVIGATES.exec(code)?.[0];
  const reportLinks = (source: string) =>
    reportWrittenLinks(source, {
      budget: inspection.budget,
      link: ({ raw }) =>
        raw.includes("//www.w3.org/") || inspection.link({ raw, source: navigates ? "refresh" : "text" }),
    });
  if (text.length <= MAX_THIN_PAGE_TEXT) {
    const emits = decodes && EMITS.exec(code)?.[0];
    if (emits) inspection.finding("smuggling", `${decodes.slice(0, 20)} + ${emits}`);
    if (navigates) inspection.finding("redirect", navigates);
    for (const step of stepsOf(code)) reportLinks(step.replaceAll("\\/", "/").replace(/["'`]+/g, " "));
  } else {
    const unpacks = UNPACKS.exec(code)?.[0];
    if (unpacks) inspection.finding("smuggling", unpacks);
    for (const [, raw] of code.matchAll(DESTINATION)) inspection.link({ raw, source: "text" });
    inspection.skipped(LIBRARIES);
  }
  if (decodes) inspectLiterals(code, { inspection, reportLinks });
}

function inspectLiterals(
  code: string,
  { inspection, reportLinks }: { inspection: Inspection; reportLinks(text: string): void },
): void {
  for (const [, literal] of code.matchAll(BASE64_LITERAL)) {
    const start = atob(literal.slice(0, LITERAL_HEAD_LENGTH));
    const isLink = /^(?:http|www\.)/.test(start), isPage = /^\s*<[!?a-z]/i.test(start);
    if (!isLink && !isPage && !PAYLOAD.test(start)) continue;
    if (!inspection.budget.take(PARTS)) return;
    const payload = decodeBase64(literal);
    if (isLink) reportLinks(byteString(payload));
    else if (isPage) inspection.part(payload);
    else inspection.member({ name: null, size: payload.length, read: () => payload });
  }
}
