/** Imports nothing of ours, so its mailparser is as published. */
import { Buffer } from "node:buffer";
import { MailParser } from "mailparser";

const Splitter = new MailParser().splitter.constructor;

function typesOf({ parentNode, contentType, headers }) {
  // mailparser does not know the default type of a digest's entries (RFC 2046 §5.1.5).
  const isDigestEntry = parentNode.multipart === "digest" && !headers.hasHeader("content-type");
  return [...parentNode ? typesOf(parentNode) : [], isDigestEntry ? "message/rfc822" : contentType || "text/plain"];
}

self.onmessage = async ({ data: bytes }) => {
  const splitter = new Splitter({ ignoreEmbedded: true }), bodies = new Map();
  splitter.end(Buffer.from(bytes));
  for await (const { type, node, value } of splitter) {
    if (type === "body") bodies.set(node, (bodies.get(node) ?? "") + value.toString("latin1"));
  }
  self.postMessage(Array.from(bodies, ([node, body]) => (
    { types: typesOf(node), charset: node.charset || null, encoding: node.encoding || "", body }
  )));
};
