/** The outer message. Entities are strings of one byte a character. */
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import libmime from "libmime";
import type { MessageFile } from "../../../analysis/message/mod.ts";
import { domainOf } from "./reporter.ts";
import type { Mailbox, Original } from "./types.ts";

const REPORT_DELAY_MS = 40 * 60_000;

function entity(headers: string[], body: string): string {
  return [...headers, "", body].join("\r\n");
}

function tokenOf(content: string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 24);
}

function quotedPrintable(line: string): string {
  const escaped = Buffer.from(line).toString("latin1")
    .replace(/[^ -<>-~]| $/g, (byte) => `=${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
  return escaped.match(/.{1,75}(?<!=.?)/g)?.join("=\r\n") ?? "";
}

export function textPart(subtype: "plain" | "html", text: string, isFlowed = false): string {
  return entity([
    `Content-Type: text/${subtype}; charset=UTF-8${isFlowed ? "; format=flowed" : ""}`,
    "Content-Transfer-Encoding: quoted-printable",
  ], `${text}\n`.split("\n").map(quotedPrintable).join("\r\n"));
}

export function filePart({ filename, contentType, charset, inline, bytes }: MessageFile): string {
  const disposition = libmime.buildHeaderValue({
    value: inline ? "inline" : "attachment",
    params: filename ? { filename } : {},
  });
  const isMessage = contentType === "message/rfc822";
  return entity(
    [
      `Content-Type: ${contentType}${charset ? `; charset="${charset}"` : ""}`,
      `Content-Disposition: ${disposition}`,
      `Content-Transfer-Encoding: ${isMessage ? "8bit" : "base64"}`,
    ],
    isMessage
      ? Buffer.from(bytes).toString("latin1")
      : Buffer.from(bytes).toString("base64").replace(/.{76}/g, "$&\r\n"),
  );
}

export function attachedMessage(bytes: Uint8Array): string {
  return filePart({ filename: "original.eml", contentType: "message/rfc822", charset: null, inline: false, bytes });
}

export function multipart(subtype: string, parts: string[]): string {
  const boundary = `=_${tokenOf(parts.join())}`;
  const body = `${parts.map((part) => `--${boundary}\r\n${part}\r\n`).join("")}--${boundary}--\r\n`;
  return entity([`Content-Type: multipart/${subtype}; boundary="${boundary}"`], body);
}

export function threadHeaders(id: string | null): string[] {
  return id ? [`References: ${id}`, `In-Reply-To: ${id}`] : [];
}

/** As internal mail: submitted from a desk to the firm's own server. */
export function deliver(
  content: string,
  { original, reporter, subject, headers }: {
    original: Original;
    reporter: Mailbox;
    subject: string;
    headers: string[];
  },
): string {
  const domain = domainOf(reporter), id = tokenOf(reporter.address + content);
  const date = new Date(original.date.getTime() + REPORT_DELAY_MS).toUTCString().replace("GMT", "+0000");
  const name = /^[\w ]*$/.test(reporter.name) ? reporter.name : libmime.encodeWord(reporter.name, "Q");
  return [
    `Return-Path: <${reporter.address}>`,
    `Received: from pc1.${domain} ([10.1.2.3]) by mx.${domain} with\r\n ESMTPSA id ${id.slice(0, 8)}; ${date}`,
    `From: ${name} <${reporter.address}>`,
    `To: abuse@${domain}`,
    libmime.foldLines(`Subject: ${libmime.encodeWords(subject.replace(/[\r\n]+/g, " "), "Q", 52)}`, 76),
    `Date: ${date}`,
    `Message-ID: <${id}@${domain}>`,
    ...headers,
    "MIME-Version: 1.0",
    content,
  ].join("\r\n");
}
