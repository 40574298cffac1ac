import { Buffer } from "node:buffer";
import { mail, multipart, part } from "./mail.ts";

/** One black pixel. */
export const GIF = Buffer.from(
  "GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
  "latin1",
);
export const GIF_URL = `data:image/gif;base64,${GIF.toString("base64")}`;

/** An HTML message with parts by Content-ID. Each claims to be a PNG. */
export function withPictures(html: string, pictures: Record<string, string | Uint8Array>): string {
  const parts = Object.entries(pictures).map(([id, content]) =>
    part(
      ["Content-Type: image/png", `Content-ID: <${id}>`, "Content-Transfer-Encoding: base64"],
      Buffer.from(content as string).toString("base64"),
    )
  );
  return mail({ entity: multipart("related", [part("Content-Type: text/html; charset=utf-8", html), ...parts]) });
}
