// @ts-check
/** What stays in memory of each result: an outline for the list, and the whole of it compressed while there is room. */

/** @import { AnyMessage, EmlAnalysis } from "../../analysis/contract.ts" */

const MAX_PACKED_BYTES = 64 * 2 ** 20;
/** As many links and files as a campaign reads of a message. */
const MAX_OUTLINED = 100;

/** @template {AnyMessage} T @param {T} message @returns {T} */
function shorten(message) {
  return {
    ...message,
    links: message.links.slice(0, MAX_OUTLINED),
    attachments: message.attachments.slice(0, MAX_OUTLINED),
    observables: { ...message.observables, urls: [], domains: [], ips: [], emails: [], hashes: [] },
    attached_messages: message.attached_messages.map(shorten),
  };
}

/** Without the optional sections and the observables. @param {EmlAnalysis} analysis @returns {EmlAnalysis} */
export function outlineOf(analysis) {
  const { headers: _h, report: _r, stix: _s, misp: _m, explain: _e, preview: _p, ...rest } = analysis;
  return shorten(rest);
}

/** Forgets those that were read longest ago. It holds bytes, as a browser may move a Blob to its disk. */
export class PackedResults {
  /** @type {Map<object, ArrayBuffer>} */
  #packed = new Map();
  #bytes = 0;

  constructor(maxBytes = MAX_PACKED_BYTES) {
    this.maxBytes = maxBytes;
  }

  /** @param {object} key @param {EmlAnalysis} analysis */
  async set(key, analysis) {
    const stream = new Response(JSON.stringify(analysis)).body?.pipeThrough(new CompressionStream("gzip"));
    this.#keep(key, await new Response(stream).arrayBuffer());
  }

  /** @param {object} key @returns {Promise<EmlAnalysis | null>} */
  async get(key) {
    const packed = this.#packed.get(key);
    if (!packed) return null;
    this.#keep(key, packed);
    return await new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"))).json();
  }

  /** @param {object} key */
  delete(key) {
    this.#bytes -= this.#packed.get(key)?.byteLength ?? 0;
    this.#packed.delete(key);
  }

  /** @param {object} key @param {ArrayBuffer} packed */
  #keep(key, packed) {
    this.delete(key);
    this.#packed.set(key, packed);
    this.#bytes += packed.byteLength;
    for (const oldest of this.#packed.keys()) {
      if (this.#bytes <= this.maxBytes) break;
      this.delete(oldest);
    }
  }
}
