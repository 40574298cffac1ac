import { type Chunks, FeedError, peek, textOf } from "../../feeds/mod.ts";
import { EPSS_HEADER } from "./epss.ts";
import { isTarHeader } from "./tar.ts";

const HEAD_BYTES = 65_536;

export type FileFormat = "json" | "lines" | "kev" | "epss" | "poc";

/** Tells an unpacked file's format from its first bytes, and returns the whole stream again. */
export async function detectFormat(source: Chunks): Promise<{ format: FileFormat; chunks: Chunks }> {
  const { head, chunks } = await peek(source, HEAD_BYTES);
  return { format: isTarHeader(head) ? "poc" : textFormat(textOf(head).trimStart()), chunks };
}

function textFormat(head: string): FileFormat {
  if (/"vulnerabilities"\s*:\s*\[/.test(head) && head.startsWith("{")) {
    return /"(?:catalogVersion|cveID)"\s*:/.test(head) ? "kev" : "json";
  }
  if (head.startsWith("[")) return "json";
  if (head.startsWith("{")) {
    // Read by lines, a damaged record cannot take the later ones with it.
    const [first, second = "{"] = head.split("\n", 2);
    return first.trimEnd().endsWith("}") || second.startsWith("{") ? "lines" : "json";
  }
  if (EPSS_HEADER.test(head)) return "epss";
  throw new FeedError(
    `${head.startsWith("<") ? "The file is an HTML or XML page" : "The format is unknown"}. ` +
      "Expected NVD JSON, CVE JSON 5, the KEV catalogue, an EPSS CSV or the PoC archive, plain or gzipped",
  );
}
