/** The messages that the suites upload. */
import { Buffer } from "node:buffer";
import { createCipheriv } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";

export interface Attachment {
  name: string;
  content: Uint8Array;
}

/** 57 bytes become a line of 76 characters and its CRLF. */
const BASE64_GROWTH = 78 / 57;

export function messageWith({ name, content }: Attachment): Uint8Array {
  return Buffer.from([
    "From: sender@mail.example",
    "Subject: A file",
    "Content-Type: application/octet-stream",
    `Content-Disposition: attachment; filename="${name}"`,
    "Content-Transfer-Encoding: base64",
    "",
    Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\r\n"),
  ].join("\r\n"));
}

/** A message of about `bytes`, whose one attachment looks random and is the same in every run. */
export function largeMessage(bytes: number): { message: Uint8Array; content: Uint8Array } {
  const content = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16))
    .update(Buffer.alloc(Math.floor(bytes / BASE64_GROWTH)));
  return { message: messageWith({ name: "data.bin", content }), content };
}

export function tenMegabyteMessage(): Uint8Array {
  return largeMessage(10_000_000).message;
}

/** Every .eml file under a folder, in the order of their paths. */
export function readMessages(folder: string): Uint8Array[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".eml"));
  if (!paths.length) throw new Error(`No .eml file in ${folder}`);
  return paths.sort().map((path) => Deno.readFileSync(join(folder, path)));
}
