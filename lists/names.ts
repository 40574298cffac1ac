/** In KV a list goes by its id: `established`, or a block list's name behind a prefix. */
export const ESTABLISHED = "established";
export const BLOCKED = "blocked";

export const MAX_BLOCK_LISTS = 16;
/** In all block lists together. */
export const MAX_BLOCKED_ENTRIES = 1_000_000;
export const MAX_LIST_NAME_LENGTH = 40;

const PREFIX = `${BLOCKED}:`;
/** A name appears in verdicts, reports and terminals, so it holds nothing that could be markup in any. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u;

/** The error does not quote the text, which may be a misplaced URL with its token. */
export function readListName(text: string): string {
  const name = text.trim().normalize();
  if (name === ESTABLISHED) throw new Error(`No block list can be named "${ESTABLISHED}".`);
  if (name.length <= MAX_LIST_NAME_LENGTH && NAME.test(name)) return name;
  throw new Error(
    `A list's name has up to ${MAX_LIST_NAME_LENGTH} letters, digits, spaces, dots, dashes and underscores, ` +
      "and starts with a letter or a digit.",
  );
}

export function idOf(name: string): string {
  return name === ESTABLISHED ? name : PREFIX + name;
}

export function isBlockList(id: string): boolean {
  return id.startsWith(PREFIX);
}

export function nameOf(id: string): string {
  return isBlockList(id) ? id.slice(PREFIX.length) : id;
}
