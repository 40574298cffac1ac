import { join } from "node:path";
import { seededRandom } from "../../tests/support/random.ts";
import { readJsonLines } from "../corpus/json_lines.ts";
import { type Connection, encodeRequest } from "./http_client.ts";
import { type Figure, percentile } from "./measure.ts";

const SINGLE_MATCHES = 2000;
const INVENTORY_SIZE = 1000;
const INVENTORIES = 5;

interface CpeMatch {
  vulnerable: boolean;
  criteria: string;
  versionStartIncluding?: string;
  versionEndExcluding?: string;
  versionEndIncluding?: string;
}

/**
 * Equal parts of CPEs, plain names, package URLs and unknown products. Each comes from a random record, so the products
 * with the most records, which cost the most, come up the most.
 */
export function componentMix(shared: string): object[] {
  const random = seededRandom(2);
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
  const real = readJsonLines<{ configurations?: { nodes: { cpeMatch: CpeMatch[] }[] }[] }>(
    join(shared, "cve/nvd.jsonl.gz"),
  )
    .map(({ configurations = [] }) => configurations.flatMap(({ nodes }) => nodes.flatMap(({ cpeMatch }) => cpeMatch)))
    .map((matches) => matches.filter(({ vulnerable }) => vulnerable)).filter(({ length }) => length);
  return Array.from({ length: SINGLE_MATCHES + INVENTORIES * INVENTORY_SIZE }, () => {
    const match = pick(pick(real));
    const [, , part, vendor, product, listed] = match.criteria.split(/(?<!\\):/);
    const version = match.versionStartIncluding ?? match.versionEndIncluding ?? match.versionEndExcluding ?? listed;
    return pick([
      { cpe: `cpe:2.3:${part}:${vendor}:${product}:${version}` },
      { product: product.replaceAll("_", " "), version },
      { purl: `pkg:generic/${encodeURIComponent(product)}@${encodeURIComponent(version)}` },
      { product: `${product}-in-house`, version },
    ]);
  });
}

export function matchRequest(components: object[], headers: Record<string, string>): Uint8Array {
  const body = new TextEncoder().encode(JSON.stringify({ components }));
  return encodeRequest("/v1/cve/match", { headers: { ...headers, "Content-Type": "application/json" }, body });
}

export async function* matchFigures(
  connection: Connection,
  { components, headers }: { components: object[]; headers: Record<string, string> },
): AsyncGenerator<Figure> {
  const singles = [], inventories = [];
  for (const one of components.slice(0, SINGLE_MATCHES)) {
    singles.push(await connection.time(matchRequest([one], headers)));
  }
  yield { name: "Match of one component, p50", value: percentile(singles, 0.5), unit: "ms" };
  yield { name: "Match of one component, p99", value: percentile(singles, 0.99), unit: "ms", atMost: 20 };
  for (let start = SINGLE_MATCHES; start < components.length; start += INVENTORY_SIZE) {
    inventories.push(await connection.time(matchRequest(components.slice(start, start + INVENTORY_SIZE), headers)));
  }
  const name = `Match of ${INVENTORY_SIZE} components, slowest of ${INVENTORIES}`;
  yield { name, value: Math.max(...inventories), unit: "ms", atMost: 1000 };
}
