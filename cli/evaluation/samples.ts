import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

export type Label = "malicious" | "legitimate";

export interface Sample {
  /** As the user knows it: relative to the set. */
  file: string;
  path: string;
  label: Label;
}

export interface Problem {
  file: string;
  reason: string;
}

export interface SampleSet {
  samples: Sample[];
  problems: Problem[];
}

const LABELS_FILE = "labels.tsv";
const MALICIOUS = /^(malicious|phish(ing)?|spam|scam|fraud|malware|bec|bad|positive)$/i;
const LEGITIMATE = /^(legit(imate)?|benign|(easy_|hard_)?ham|clean|safe|honest|good|negative)$/i;

/** Reads a table of labels, a folder that holds one, or a folder with one folder per label. */
export function readSamples(path: string): SampleSet {
  if (!existsSync(path)) throw new Error(`No such file or folder: ${path}`);
  const table = tableOf(path);
  const root = dirname(table);
  const set: SampleSet = { samples: [], problems: [] };
  const seen = new Set<string>();
  for (const { file, label: word } of existsSync(table) ? readTable(table) : readFolders(root)) {
    const label = labelOf(word);
    const path = resolve(root, file);
    if (!file) set.problems.push({ file: LABELS_FILE, reason: "A row names no file." });
    else if (!label) set.problems.push({ file, reason: `Unknown label "${word}". Use malicious or legitimate.` });
    else if (seen.has(path)) set.problems.push({ file, reason: "Listed twice. The first row counts." });
    else {
      seen.add(path);
      set.samples.push({ file, path, label });
    }
  }
  if (set.samples.length + set.problems.length > 0) return set;
  throw new Error(`No labelled mail in ${path}. Give a ${LABELS_FILE}, or folders named malicious and legitimate.`);
}

/** Where the set's labels are, if it has a table of them. */
export function tableOf(path: string): string {
  return statSync(path).isDirectory() ? join(path, LABELS_FILE) : path;
}

export function labelOf(word: string): Label | null {
  return MALICIOUS.test(word) ? "malicious" : LEGITIMATE.test(word) ? "legitimate" : null;
}

/** The rows of a tab-separated table, by lower-case column name. `file` and `label` are always there. */
export function readTable(path: string): Record<string, string>[] {
  const bytes = Deno.readFileSync(path);
  // Spreadsheets save "Unicode text" as UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  const [header = [], ...rows] = text.split(/[\r\n]+/).filter((line) => line.trim())
    .map((line) => line.split("\t").map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")));
  const columns = header.map((name) => name.toLowerCase());
  if (!columns.includes("file") || !columns.includes("label")) {
    throw new Error(`The first line of ${path} must name the columns "file" and "label", with a tab between them.`);
  }
  return rows.map((cells) => Object.fromEntries(columns.map((name, index) => [name, cells[index] ?? ""])));
}

function readFolders(root: string): Record<string, string>[] {
  const labels = readdirSync(root).filter((name) => !name.startsWith(".") && statSync(join(root, name)).isDirectory());
  return labels.sort().flatMap((label) =>
    filesUnder(join(root, label)).map((path) => ({ file: relative(root, path), label }))
  );
}

/** Every file at any depth, but for hidden ones such as `.DS_Store`. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => join(entry.parentPath, entry.name)).sort();
}
