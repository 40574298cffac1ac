/** Affected products from CPE names: NVD's `configurations`, and the CVE Program's `cpeApplicability`. */
import { type AffectedProduct, conditional, span, type VersionRange } from "../record/affected.ts";
import { splitCpe } from "../record/cpe_fields.ts";
import { asLine, asObjects, type JsonObject } from "./loose_json.ts";
import { MAX_VERSION_CHARS } from "./version_text.ts";

const MAX_CPE_CHARS = 600;
const WORD = String.raw`([a-z\d][a-z\d_.-]*)`;
/** Most names have no escape and nothing after their update, and need no more reading than this. */
const PLAIN_CPE = new RegExp(
  String.raw`^(cpe:2\.3:[aho]:${WORD}:${WORD}):(?:[*-]|${WORD}):(?:[*-]|${WORD})(?::\*){6}$`,
);
/** Any other target, such as `wordpress` or `node.js`, says what the product is, not where it is vulnerable. */
const SYSTEMS = /^(?:windows|linux|mac_?os|os_?x|android|iphone_os|ipad_?os|ios|unix|aix|solaris|z\/os|chrome_os)/;

export interface CpeName extends Pick<AffectedProduct, "vendor" | "product"> {
  cpe: string;
  /** Empty for any (`*`) and for none (`-`). */
  version: string;
  update: string;
  /** It names an edition, a language, a system or a processor. */
  isNarrowed: boolean;
}

/** Reads a formatted string or the older URI. Null when it names no product. */
export function readCpe(value: unknown): CpeName | null {
  if (typeof value !== "string" || value.length > MAX_CPE_CHARS) return null;
  const plain = PLAIN_CPE.exec(value);
  if (!plain) return readAnyCpe(value);
  const { 1: cpe, 2: vendor, 3: product, 4: version = "", 5: update = "" } = plain;
  return { vendor, product, cpe, version, update, isNarrowed: false };
}

function readAnyCpe(value: string): CpeName | null {
  const fields = splitCpe(asLine(value, MAX_CPE_CHARS).toLowerCase(), decodePrintable);
  if (!fields) return null;
  const { isUri, raw, values } = fields;
  const [, vendor, product, version = "", update = "", edition, language, softwareEdition, target = "", ...rest] =
    values;
  if (!product || product === "n/a") return null;
  const isNarrowed = !!(edition || language || softwareEdition) || SYSTEMS.test(target) || rest.some(Boolean);
  const names = isUri ? [vendor, product].map((name) => name.replace(/[^\w.-]/gu, "\\$&") || "*") : raw.slice(1, 3);
  return { vendor, product, cpe: `cpe:2.3:${raw[0]}:${names[0]}:${names[1]}`, version, update, isNarrowed };
}

/** What is stored holds no control character. */
function decodePrintable(field: string): string {
  return field.replace(/%([2-7][\da-f])/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

/** The vulnerable products. One that is only the platform of another is left out. */
export function readConfigurations(configurations: unknown): AffectedProduct[] {
  const products = new Map<string, AffectedProduct>();
  let current: AffectedProduct | undefined;
  for (const configuration of asObjects(configurations)) {
    const nodes = asObjects(configuration.nodes);
    for (const node of nodes) {
      const matches = asObjects(node.cpeMatch);
      const needsAnother = (configuration.operator === "AND" && nodes.length > 1) ||
        (node.operator === "AND" && matches.length > 1);
      const isNegated = (configuration.negate === true) !== (node.negate === true);
      for (const match of matches) {
        const name = match.vulnerable === true && readCpe(match.criteria);
        if (!name) continue;
        const { vendor, product, cpe } = name;
        // Most lists are long runs of one product's versions.
        if (current?.cpe !== cpe) {
          products.set(cpe, current = products.get(cpe) ?? { vendor, product, cpe, ranges: [] });
        }
        // A negation says which versions are not meant, and nothing sure of the others.
        const range = isNegated ? {} : cpeRange(name, match);
        current.ranges.push(needsAnother || isNegated ? conditional(range) : range);
      }
    }
  }
  return [...products.values()];
}

export function cpeRange({ version, update, isNarrowed }: CpeName, match: JsonObject = {}): VersionRange {
  const from = readEnd(match.versionStartIncluding), to = readEnd(match.versionEndIncluding);
  const range = span({
    from: from || readEnd(match.versionStartExcluding),
    fromInclusive: !!from,
    to: to || readEnd(match.versionEndExcluding),
    toInclusive: !!to,
    isConditional: isNarrowed || !!update,
  });
  if (!version || range.from || range.to) return range;
  const exact = { version: update ? `${version}-${update}` : version };
  return isNarrowed ? conditional(exact) : exact;
}

function readEnd(value: unknown): string {
  if (value === undefined) return "";
  const end = asLine(value, MAX_VERSION_CHARS).replace(/\\(.)/g, "$1");
  return end === "*" || end === "-" ? "" : end;
}
