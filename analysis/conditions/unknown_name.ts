import { Fault } from "./meter.ts";

const MAX_QUOTED_LENGTH = 60;
const MAX_LISTED = 12;

/** Names the nearest known name, or all of them when they are few and none is near. */
export function unknownName(kind: string, name: string, known: readonly string[]): Fault {
  const quoted = name.slice(0, MAX_QUOTED_LENGTH);
  const [nearest] = known.map((other) => ({ other, edits: countEdits(quoted.toLowerCase(), other.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  const isNear = nearest.edits <= Math.max(2, quoted.length / 3);
  const hint = isNear || known.length > MAX_LISTED ? `the nearest is "${nearest.other}"` : `use ${known.join(", ")}`;
  return new Fault(`unknown ${kind} ${JSON.stringify(quoted)}: ${hint}`);
}

/** Levenshtein's distance. */
function countEdits(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
