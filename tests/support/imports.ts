/** The import graph of the source, with paths from the project's root. */
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { ROOT_FOLDER } from "../../assets.ts";

interface Edge {
  from: string;
  to: string;
}

export interface Import extends Edge {
  isPackage: boolean;
  /** Whether it loads with its importer: types and `import()` do not. */
  isEager: boolean;
}

const STATEMENT = /^(?:import|export) (?:(type )?(?:\{[^}]*\}|[\w*, ]+) from )?"([^"]+)"|\bimport\("([^"]+)"\)/gm;

/** Of the named top-level files and folders. */
export function readImports(roots: readonly string[]): Import[] {
  const files = readdirSync(ROOT_FOLDER).filter((name) => roots.includes(name)).flatMap((root) =>
    root.endsWith(".ts") ? root : readdirSync(`${ROOT_FOLDER}/${root}`, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.[jt]s$/.test(name)).map((name) => `${root}/${name.replaceAll(sep, "/")}`)
  );
  return files.flatMap((from) =>
    [...readFileSync(`${ROOT_FOLDER}/${from}`, "utf8").matchAll(STATEMENT)].map(([, type, named, lazy]) => {
      const specifier = named ?? lazy, isPackage = !specifier.startsWith(".");
      const to = isPackage ? specifier : posix.join(posix.dirname(from), specifier);
      return { from, to, isPackage, isEager: !type && !lazy };
    })
  );
}

/** The files and packages that load when the entries do. */
export function loadedBy(entries: readonly string[], imports: readonly Import[]): string[] {
  const loaded = new Set(entries);
  for (const file of loaded) for (const { from, to, isEager } of imports) if (isEager && from === file) loaded.add(to);
  return [...loaded];
}

/** The steps of one cycle, or none. */
export function findCycle(edges: readonly Edge[]): string[] {
  const leaving = Map.groupBy(edges, ({ from }) => from), cleared = new Set<string>();
  const visit = (node: string, path: string[]): string[] => {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
    if (cleared.has(node)) return [];
    for (const { to } of leaving.get(node) ?? []) {
      const cycle = visit(to, [...path, node]);
      if (cycle.length > 0) return cycle;
    }
    cleared.add(node);
    return [];
  };
  return [...leaving.keys()].map((node) => visit(node, [])).find((cycle) => cycle.length > 0) ?? [];
}
