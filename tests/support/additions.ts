/** Harmless things that a sender can add to a message. None may buy trust. */
import { Buffer } from "node:buffer";
import { Budget, Omissions } from "../../analysis/common/mod.ts";
import { parseMessage } from "../../analysis/message/mod.ts";
import { filePart, multipart, part } from "./mime.ts";

const PROSE = Array.from(
  { length: 40 },
  (_, week) =>
    `In week ${week + 1} the garden club met by the river, and talked about hedges, compost and the weather.`,
).join("\n");
const SITES = ["en.wikipedia.org/wiki/Email", "www.mozilla.org/firefox/", "www.lemonde.fr/", "www.bbc.co.uk/news"];

interface Addition {
  /** Each replaces the field of that name. */
  headers?: Record<string, string>;
  above?: string;
  below?: string;
}

export const ADDITIONS: Record<string, (from: { address: string; domain: string }) => Addition> = {
  "a Cc at the sender's domain": ({ domain }) => ({ headers: { Cc: `billing@${domain}` } }),
  "To equal to From": ({ address }) => ({ headers: { To: address } }),
  "List-Unsubscribe": ({ domain }) => ({ headers: { "List-Unsubscribe": `<mailto:leave@${domain}>` } }),
  "List-Id": ({ domain }) => ({ headers: { "List-Id": `<news.${domain}>` } }),
  "In-Reply-To": ({ domain }) => ({ headers: { "In-Reply-To": `<earlier@${domain}>` } }),
  "two header-like lines on top": () => ({ above: "From: Front desk\nDate: 6 October" }),
  "an attribution line": ({ address }) => ({ above: `On 5 Oct 2026, ${address} wrote:` }),
  "prose on both sides": () => ({ above: PROSE, below: PROSE }),
  "a footer of well-known sites": () => ({ below: SITES.map((site) => `https://${site}`).join("\n") }),
  "a signature with the sender's domain": ({ domain }) => ({ below: `${domain.split(".").at(-2)}\nwww.${domain}` }),
};

function textPart(type: string, text: string): string {
  const content = Buffer.from(text).toString("base64").replace(/.{76}/g, "$&\r\n");
  return part([`Content-Type: ${type}; charset=utf-8`, "Content-Transfer-Encoding: base64"], content);
}

function toHtml(text: string): string {
  return text && `<p>${text.replace(/https:\S+/g, '<a href="$&">More</a>').replaceAll("\n", "<br>")}</p>`;
}

/** The same message, written out again with one addition. */
export function withAddition(bytes: Uint8Array, add: typeof ADDITIONS[string]): Uint8Array {
  const message = parseMessage(bytes, { budget: new Budget(), omissions: new Omissions(), depth: 0 });
  const address = message.from.address ?? "";
  const { headers = {}, above = "", below = "" } = add({ address, domain: address.split("@").at(-1)! });
  const replaced = new Set(Object.keys(headers).map((name) => name.toLowerCase()));
  const lines = [
    ...message.headers.fields.filter(({ key }) => !key.startsWith("content-") && !replaced.has(key)),
    ...Object.entries(headers).map(([name, value]) => ({ name, value })),
  ].map(({ name, value }) => `${name}: ${value}`);
  const bodies = [
    ...message.texts.map((text) => textPart("text/plain", `${above}\n${text}\n\n${below}`)),
    ...message.htmls.map((html) => textPart("text/html", toHtml(above) + html + toHtml(below))),
  ];
  const files = message.files.map(({ filename, bytes, contentType, inline }) =>
    filePart({ name: filename, content: bytes, type: contentType, inline })
  );
  return new TextEncoder().encode(
    [...lines, multipart("mixed", [multipart("alternative", bodies), ...files])].join("\r\n"),
  );
}
