import { CONFUSABLES } from "../policy/mod.ts";

const NON_ASCII = /[^\0-\x7f]/;
const EACH_NON_ASCII = /[^\0-\x7f]/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}]/gu;
const MAX_REMEMBERED_CHARACTERS = 4096;
const remembered = new Map([["œ", "oe"], ["Œ", "oe"], ["æ", "ae"], ["ß", "ss"], ["’", "'"]]);

function foldCharacter(character: string): string {
  let folded = remembered.get(character);
  if (folded !== undefined) return folded;
  folded = CONFUSABLES.get(character) ??
    Array.from(character.normalize("NFKD").replace(UNSEEN, ""), (part) => CONFUSABLES.get(part) ?? part).join("");
  if (remembered.size < MAX_REMEMBERED_CHARACTERS) remembered.set(character, folded);
  return folded;
}

/** Text as a reader takes it: no invisible characters, case, accents or look-alike letters. */
export function foldText(text: string): string {
  return (NON_ASCII.test(text) ? text.replace(EACH_NON_ASCII, foldCharacter) : text).toLowerCase();
}
