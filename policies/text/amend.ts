/** Adds entries to a policy's text, and keeps its comments. */
import { isMap, isNode, isScalar, isSeq, parseDocument, YAMLSeq } from "yaml";
import type { Policy } from "../../analysis/contract.ts";

export interface Additions {
  allow?: string[];
  block?: Partial<Policy["block"]>;
}

/** `source` is the text of `policy`. JSON stays JSON. */
export function amendSource(source: string, { policy, add }: { policy: Policy; add: Additions }): string {
  const document = parseDocument(source.replace(/\r\n?/g, "\n").replace(/^---\s*(?![^])/m, ""), { schema: "failsafe" });
  const kinds = Object.keys(policy.block) as (keyof Policy["block"])[];
  const lists = [
    { path: ["allow"], values: add.allow, known: policy.allow },
    ...kinds.map((kind) => ({ path: ["block", kind], values: add.block?.[kind], known: policy.block[kind] })),
  ];
  for (const { path, values, known } of lists) {
    const fresh = new Set(values).difference(new Set(known));
    if (!fresh.size) continue;
    if (!isMap(document.contents)) Object.assign(document, { contents: document.createNode({}) });
    if (path.length > 1 && !isMap(document.get(path[0]))) document.set(path[0], document.createNode({}));
    const written = document.getIn(path, true), list = isSeq(written) ? written : new YAMLSeq();
    // A single value stands for a list of one, and an alias for what it names.
    if (list !== written && isNode(written) && known.length) {
      list.items = isScalar(written) ? [written] : known.map((value) => document.createNode(value));
    }
    for (const value of fresh) list.add(document.createNode(value));
    document.setIn(path, list);
  }
  return isJson(source) ? amendJson(source, document.toJS()) : document.toString({ lineWidth: 0 });
}

function isJson(source: string): boolean {
  try {
    return JSON.parse(source) !== null;
  } catch {
    return false;
  }
}

/** The YAML reading has made text of every number, so only its lists are taken. */
function amendJson(source: string, { allow, block }: Additions): string {
  const original = JSON.parse(source), lists = Object.entries(block ?? {}).filter(([, list]) => Array.isArray(list));
  if (Array.isArray(allow)) original.allow = allow;
  if (lists.length) original.block = { ...original.block, ...Object.fromEntries(lists) };
  return `${JSON.stringify(original, null, 2)}\n`;
}
