import type { MessageFile } from "../message/mod.ts";
import { judgeName } from "./names.ts";

function rankOf({ filename, contentType }: MessageFile): number {
  const { dangerous, kind } = judgeName(filename);
  if (dangerous || kind === "web") return 0;
  return contentType.startsWith("image/") ? 2 : 1;
}

/** The order in which files spend the budget: what runs code, then documents and archives, then pictures; small first. */
export function riskiestFirst(files: readonly MessageFile[]): readonly MessageFile[] {
  if (files.length < 2) return files;
  return files.map((file) => ({ file, rank: rankOf(file) }))
    .sort((a, b) => a.rank - b.rank || a.file.bytes.length - b.file.bytes.length)
    .map(({ file }) => file);
}
