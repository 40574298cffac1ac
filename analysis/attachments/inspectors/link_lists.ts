/** Logs, exports and workbooks honestly hold more links than a message may. This picks those worth judging. */
import type { Limit } from "../../common/mod.ts";
import type { Inspection } from "../inspection.ts";
import { judgeName } from "../names.ts";

// Together they stay under the number of links that scores for a whole message.
const ANY_LINKS: Limit = {
  amount: 500,
  name: {
    en: "500 links in text files and sheets, after which one is kept for each host",
    fr: "500 liens dans les fichiers texte et les feuilles, après quoi un seul est gardé par hôte",
  },
};
const HOSTS: Limit = {
  amount: 3000,
  name: { en: "3,000 hosts in text files and sheets", fr: "3 000 hôtes dans les fichiers texte et les feuilles" },
};
const RISKY_LINKS: Limit = {
  amount: 500,
  honest: 500,
  name: {
    en: "500 links to programs and shares in text files and sheets",
    fr: "500 liens vers des programmes et des partages dans les fichiers texte et les feuilles",
  },
};
/** Links that a file keeps whatever the files before it held. */
const MIN_LINKS = 3;
/** Hosts and links are told apart by this much of their start. */
const MAX_KEY_LENGTH = 2000;

const AUTHORITY = /^\s*(?:[a-z][\w+.-]{0,30}:)?[\\/]*[^\\/?#]*/i;
const WEB = /^\s*(?:https?:|www\.|ftp:|mailto:|tel:)/i;
/** At the end of a path these are mostly domains and the scripts of a page. */
const COMMON_IN_PATH = /^(?:js|com)$/i;

/** The extension of the program that a link leads to. */
export function programExtension(raw: string): string | null {
  const end = raw.search(/[?#]|$/);
  const extension = /\.([\w-]{2,17})$/.exec(raw.slice(Math.max(end - 18, 0), end))?.[1];
  if (!extension || COMMON_IN_PATH.test(extension) || AUTHORITY.exec(raw)![0].length >= end) return null;
  return judgeName(`file.${extension}`).dangerous ? extension : null;
}

/** Keeps the first links, then one for each new host, and apart from those the links to programs and shares. */
export function asListing(inspection: Inspection): Inspection {
  const { budget } = inspection;
  const kept = new Set<string>(), hosts = new Set<string>(), refused = new Set<Limit>();
  function take(limit: Limit): boolean {
    if (!refused.has(limit) && !budget.take(limit)) refused.add(limit);
    return !refused.has(limit);
  }
  return {
    ...inspection,
    link(found) {
      if (found.source === "frame") return inspection.link(found);
      const start = found.raw.slice(0, MAX_KEY_LENGTH), key = `${found.source} ${found.raw.length} ${start}`;
      if (kept.has(key)) return;
      const program = programExtension(found.raw);
      const host = `${program} ${AUTHORITY.exec(start)![0]}`;
      const isNew = !hosts.has(host), isRisky = program !== null || !WEB.test(start);
      if (kept.size >= MIN_LINKS && !take(ANY_LINKS) && !(isNew && take(isRisky ? RISKY_LINKS : HOSTS))) return;
      kept.add(key);
      hosts.add(host);
      inspection.link(found);
    },
  };
}
