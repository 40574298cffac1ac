/** Turns a line of a blind set into the message that a receiver would have delivered. docs/verdict.md has the format. */
import { Buffer } from "node:buffer";
import { domainToASCII } from "node:url";

export interface BlindLine {
  label: "malicious" | "legitimate";
  lang: string;
  intent: string;
  ask: string;
  kind: string;
  from: string;
  to: string;
  reply_to?: string;
  cc?: string;
  subject: string;
  /** A link is `[text](url)`. */
  body: string;
  auth: "pass" | "spf" | "none" | "fail" | "internal";
  bulk?: boolean;
  thread?: boolean;
  plain?: boolean;
}

const DATE = "Tue, 10 Nov 2026 09:14:05 +0000";
const LINK = /\[([^\]]*)\]\(([^)\s]+)\)/g;
const RESULTS = {
  pass: ["pass", "pass", "pass"],
  spf: ["pass", "none", "none"],
  none: ["none", "none", "none"],
  fail: ["fail", "none", "fail"],
};

export function readBlindSet(path: string): BlindLine[] {
  return Deno.readTextFileSync(path).split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
}

function addressIn(mailbox: string): string {
  return /[^\s<>]+@[^\s<>]+(?=>?\s*$)/.exec(mailbox)?.[0] ?? "";
}

function quoteName(mailbox: string): string {
  return mailbox.replace(/^([^"<]+?) *<(?=[^<]*$)/, '"$1" <');
}

function receiverLines({ from, to, auth }: BlindLine): string[] {
  const [sender, recipient] = [from, to].map(addressIn);
  const [domain, own] = [sender, recipient].map((address) => domainToASCII(address.split("@")[1] ?? "mailhost.net"));
  const top = [`Return-Path: <${sender}>`, ...recipient && [`Delivered-To: ${recipient}`]];
  if (auth === "internal") {
    return [...top, `Received: from desk (unknown [10.0.4.17]) by mx.${own} with ESMTPSA; ${DATE}`];
  }
  const [spf, dkim, dmarc] = RESULTS[auth], peer = auth === "fail" ? "vps.hosting.example" : `out.${domain}`;
  return [
    ...top,
    `Authentication-Results: mx.${own}; spf=${spf} smtp.mailfrom=${domain}; dkim=${dkim}` +
    `${dkim === "pass" ? ` header.d=${domain}` : ""}; dmarc=${dmarc} header.from=${domain}`,
    `Received: from ${peer} (${peer} [203.0.113.45]) by mx.${own} with ESMTPS for <${recipient}>; ${DATE}`,
  ];
}

function part(type: string, text: string): string {
  const content = Buffer.from(text).toString("base64").replace(/.{76}/g, "$&\r\n");
  return `Content-Type: ${type}; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n${content}\r\n`;
}

function entity({ body, plain }: BlindLine): string {
  const text = part("text/plain", body.replace(LINK, "$1 <$2>"));
  if (plain) return text;
  const escaped = body.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const html = part("text/html", `<div>${escaped.replace(LINK, '<a href="$2">$1</a>').replaceAll("\n", "<br>")}</div>`);
  return `Content-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\n${text}--b\r\n${html}--b--\r\n`;
}

export function toMessage(line: BlindLine): Uint8Array {
  const domain = addressIn(line.from).split("@")[1];
  const headers = {
    From: quoteName(line.from),
    To: quoteName(line.to),
    Cc: line.cc && quoteName(line.cc),
    "Reply-To": line.reply_to && quoteName(line.reply_to),
    Subject: line.subject,
    Date: DATE,
    "Message-ID": `<m1@${domain}>`,
    "In-Reply-To": line.thread && `<m0@${domain}>`,
    "List-Unsubscribe": line.bulk && `<mailto:leave@${domain}>`,
    "MIME-Version": "1.0",
  };
  const lines = Object.entries(headers).filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`);
  return new TextEncoder().encode([...receiverLines(line), ...lines, entity(line)].join("\r\n"));
}
