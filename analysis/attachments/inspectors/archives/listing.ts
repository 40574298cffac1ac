/** Gathers the names of an archive, which is cheap, then reports its members so that padding hides none that matters. */
import type { Budget, Limit } from "../../../common/mod.ts";
import type { Inspection, Member } from "../../inspection.ts";
import { ENTRIES, UNPACKED_BYTES } from "../../limits.ts";
import { boundedName, judgeName, type NameFacts } from "../../names.ts";

/** Folders and other records count too. */
export const LISTED_NAMES: Limit = {
  amount: 100_000,
  honest: 20_000,
  name: { en: "100,000 names in archives", fr: "100 000 noms dans les archives" },
};
const NAME_CHARACTERS: Limit = {
  amount: 8_000_000,
  honest: 2_000_000,
  name: { en: "8 million characters of names in archives", fr: "8 millions de caractères de noms dans les archives" },
};
/** No system opens a longer path. */
const PATH_LENGTH: Limit = {
  amount: 4096,
  name: { en: "4,096 characters in a path", fr: "4 096 caractères par chemin" },
};
/** What reading a member may unpack, for each of its bytes. */
const ARCHIVE_GROWTH = 1000, FILE_GROWTH = 32;

const RISKY_LEFT_OUT = {
  en: "programs, web pages or archives that the other members left no room for",
  fr: "des programmes, pages web ou archives auxquels les autres éléments n'ont pas laissé de place",
};

const RANK = { disguised: 0, dangerous: 1, page: 2, archive: 3, other: 4 };

interface Ranked {
  member: Member;
  extension: string | null;
  rank: number;
  size: number;
}

/** Charges a name that is about to be kept, and gives what to keep. Null when the list must stop. */
export function admitName(name: string, budget: Budget): string | null {
  if (!budget.take(LISTED_NAMES) || !budget.take(NAME_CHARACTERS, name.length)) return null;
  if (name.length <= PATH_LENGTH.amount) return name;
  budget.refuse(PATH_LENGTH, { excessive: true });
  return boundedName(name);
}

function rankOf({ kind, dangerous, doubleExtension, reversed }: NameFacts): number {
  if (doubleExtension || reversed) return RANK.disguised;
  if (dangerous) return RANK.dangerous;
  return kind === "web" ? RANK.page : kind === "archive" ? RANK.archive : RANK.other;
}

function ranked(member: Member): Ranked {
  const name = judgeName(member.name);
  return { member, extension: name.extension, rank: rankOf(name), size: member.size ?? UNPACKED_BYTES.amount };
}

function mayNotFit(members: Ranked[], budget: Budget): boolean {
  // What members hold in their turn is unknown. That is worth a new order only when a program or a page is at stake.
  const isAtStake = members.some(({ rank }) => rank <= RANK.page);
  const growth = (rank: number) => !isAtStake ? 1 : rank === RANK.archive ? ARCHIVE_GROWTH : FILE_GROWTH;
  const bytes = members.reduce((sum, { rank, size }) => sum + size * growth(rank), 0);
  return members.length > budget.left(ENTRIES) || bytes > budget.left(UNPACKED_BYTES);
}

/** A program is told by its name, so one more of a kind already reported is no news. Pages and archives must be read. */
function hidesRisk({ reported, leftOut }: { reported: Ranked[]; leftOut: Ranked[] }): boolean {
  const known = new Set(reported.map(({ extension }) => extension));
  return leftOut.some(({ rank, extension }) => rank === RANK.dangerous ? !known.has(extension) : rank < RANK.other);
}

/** A page that the budget refuses to unpack has a harmless name, and would pass in silence. */
function watched(page: Member, inspection: Inspection): Member {
  const { read } = page;
  if (!read) return page;
  return {
    ...page,
    read() {
      const bytes = read();
      if (!bytes) inspection.skipped(RISKY_LEFT_OUT, { excessive: true });
      return bytes;
    },
  };
}

/** In their own order when they surely fit, else riskiest first, and small before large. Their names were admitted. */
export function reportMembers(members: Member[], inspection: Inspection): void {
  const queue = members.map(ranked);
  if (mayNotFit(queue, inspection.budget)) queue.sort((a, b) => a.rank - b.rank || a.size - b.size);
  for (const [turn, { member, rank }] of queue.entries()) {
    if (inspection.member(rank === RANK.page ? watched(member, inspection) : member)) continue;
    if (hidesRisk({ reported: queue.slice(0, turn), leftOut: queue.slice(turn) })) {
      inspection.skipped(RISKY_LEFT_OUT, { excessive: true });
    }
    return;
  }
}

/** Admits and reports them. When the list breaks off with an error, what came before it is still reported. */
export function listMembers(members: Iterable<Member>, inspection: Inspection): void {
  const admitted: Member[] = [];
  try {
    for (const member of members) {
      const name = admitName(member.name ?? "", inspection.budget);
      if (name === null) break;
      admitted.push({ ...member, name: member.name && name });
    }
  } finally {
    reportMembers(admitted, inspection);
  }
}
