import { wordSet } from "../policy/mod.ts";

const BLOCKS = wordSet(`
  address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure footer form h1 h2
  h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table td text th tr ul
`);
const VOID = wordSet("area base bgsound br col embed frame hr image img input link meta param source track wbr");
const UNSHOWN = wordSet("script style title iframe noembed noframes");
const LEAVES_FOREIGN = wordSet("b blockquote body br center div em h1 h2 h3 i img li meta p span strong table u ul");
/** In no other list, but too common to take the slower way. */
const OTHER_COMMON = wordSet("a font head html o:p sup tbody");

/** What an element's name says of it. */
export interface TagKind {
  /** In lower case. */
  name: string;
  isBlock: boolean;
  isVoid: boolean;
  /** Its content is never shown as text. */
  isUnshown: boolean;
  /** An HTML element that ends an open `<svg>`. */
  leavesForeign: boolean;
}

function describe(name: string): TagKind {
  return {
    name,
    isBlock: BLOCKS.has(name),
    isVoid: VOID.has(name),
    isUnshown: UNSHOWN.has(name),
    leavesForeign: LEAVES_FOREIGN.has(name),
  };
}

const KINDS = new Map(
  [...BLOCKS, ...VOID, ...UNSHOWN, ...LEAVES_FOREIGN, ...OTHER_COMMON].map((name) => [name, describe(name)]),
);

export function tagKindOf(written: string): TagKind {
  return KINDS.get(written) ?? describe(written.toLowerCase());
}
