import { Buffer } from "node:buffer";

/** One MIME entity from its header lines and body. */
export function part(headers: string | string[], body = ""): string {
  return `${[headers].flat().join("\r\n")}\r\n\r\n${body}`;
}

export function multipart(subtype: string, parts: string[], boundary = `b-${subtype}`): string {
  const body = parts.map((entity) => `--${boundary}\r\n${entity}\r\n`).join("") + `--${boundary}--\r\n`;
  return part(`Content-Type: multipart/${subtype}; boundary="${boundary}"`, body);
}

interface FileSpec {
  name?: string | null;
  content?: string | Uint8Array;
  type?: string;
  inline?: boolean;
}

export function filePart(
  { name, content = "harmless", type = "application/octet-stream", inline = false }: FileSpec,
): string {
  return part([
    `Content-Type: ${type}`,
    `Content-Disposition: ${inline ? "inline" : "attachment"}${name ? `; filename="${name}"` : ""}`,
    "Content-Transfer-Encoding: base64",
  ], Buffer.from(content as string).toString("base64").replace(/.{76}/g, "$&\r\n"));
}
