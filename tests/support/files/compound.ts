import { Buffer } from "node:buffer";
import CFB from "cfb";

/** A compound file from `{ "Folder/Stream": text or bytes }`. `clsid` is the root's, as stored, in hex. */
export function compoundFile(streams, { clsid = undefined } = {}) {
  const container = CFB.utils.cfb_new({ CLSID: clsid });
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(container, `/${path}`, Buffer.from(content));
  return Buffer.from(CFB.write(container, { type: "buffer" }));
}
