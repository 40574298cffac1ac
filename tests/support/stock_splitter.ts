/** Splits a message our way, and with mailparser's own stream in a worker where none of our code has run. */
import { stringBytes } from "../../analysis/bytes/mod.ts";
import { Budget, Omissions } from "../../analysis/common/mod.ts";
import { type MimePart, splitParts } from "../../analysis/message/mime_parts.ts";

interface Leaf {
  /** From the root's down to its own. */
  types: string[];
  charset: string | null;
  encoding: string;
  body: string;
}

function typesOf({ parent, contentType }: MimePart): string[] {
  return [...parent ? typesOf(parent) : [], contentType];
}

/** Where one boundary follows another, the two disagree on whether an empty part lies between. */
function withContent(leaves: Leaf[]): Leaf[] {
  return leaves.filter(({ body }) => !/^(?:\r?\n)?$/.test(body));
}

export class SplitterPair {
  readonly #worker = new Worker(new URL("./stock_splitter_worker.ts", import.meta.url), { type: "module" });

  /** One message at a time. `text` has one character a byte. */
  async split(text: string): Promise<{ ours: Leaf[]; stock: Leaf[] }> {
    const ours = splitParts(text, { budget: new Budget(), omissions: new Omissions(), depth: 0 })
      .filter(({ contentType }) => !contentType.startsWith("multipart/"))
      .map((part) => ({ types: typesOf(part), charset: part.charset, encoding: part.encoding, body: part.body }));
    this.#worker.postMessage(new Uint8Array(stringBytes(text)));
    const stock = await new Promise<Leaf[]>((resolve) => this.#worker.onmessage = ({ data }) => resolve(data));
    return { ours: withContent(ours), stock: withContent(stock) };
  }

  [Symbol.dispose](): void {
    this.#worker.terminate();
  }
}
