import { type Chunks, FeedError } from "../../feeds/mod.ts";
import type { Poc } from "../record/types.ts";
import { parseJson } from "./json_splitter.ts";
import { asLine, asObject } from "./loose_json.ts";
import { readTar } from "./tar.ts";

const MEMBER = /(?:^|\/)(CVE-\d{4}-\d{4,19})\.json$/;
const MAX_IDS = 100_000;
/** With the lengths below, an id's entries always fit one KV value. */
const MAX_POCS = 10;
const MAX_NAME_LENGTH = 200;
const MAX_URL_LENGTH = 500;
const MAX_DESCRIPTION_LENGTH = 300;

/** Reads the whole tar of PoC-in-GitHub, keeping each id's best-starred repositories. */
export async function readPocArchive(chunks: Chunks): Promise<{ index: Map<string, Poc[]>; unreadable: Set<string> }> {
  const index = new Map<string, Poc[]>(), unreadable = new Set<string>();
  for await (const { name, bytes } of readTar(chunks)) {
    const id = MEMBER.exec(name)?.[1];
    if (!id) continue;
    const repositories = parseJson(bytes);
    if (Array.isArray(repositories)) index.set(id, bestOf(repositories));
    else unreadable.add(id);
    if (index.size + unreadable.size > MAX_IDS) throw new FeedError(`The archive has more than ${MAX_IDS} ids`);
  }
  if (!index.values().some((pocs) => pocs.length)) throw new FeedError("The archive holds no readable entry");
  return { index, unreadable };
}

function bestOf(repositories: unknown[]): Poc[] {
  return repositories.map(readPoc).filter((poc) => poc !== null)
    .sort((a, b) => (b.stars ?? 0) - (a.stars ?? 0))
    .slice(0, MAX_POCS);
}

function readPoc(repository: unknown): Poc | null {
  const { full_name: name, html_url: url, stargazers_count: stars, description } = asObject(repository);
  if (typeof name !== "string" || typeof url !== "string") return null;
  if (url.length > MAX_URL_LENGTH || !/^https?:\/\/\S+$/.test(url)) return null;
  return {
    name: asLine(name, MAX_NAME_LENGTH),
    url,
    stars: Number.isSafeInteger(stars) ? stars as number : null,
    description: asLine(description, MAX_DESCRIPTION_LENGTH) || null,
  };
}
