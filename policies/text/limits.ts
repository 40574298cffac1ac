/** Of the text, and of its values once aliases are expanded. */
export const MAX_POLICY_BYTES = 1024 * 1024;
/** Punycode and percent-encoding make entries longer than they were written. */
export const MAX_NORMALISED_BYTES = 2 * MAX_POLICY_BYTES;
/** Keys, values, lists and mappings, with aliases expanded. */
export const MAX_VALUES = 60_000;
/** The parser keeps an object for each, blanks and comments included. An entry of an indented list takes six. */
export const MAX_TOKENS = 7 * MAX_VALUES;
/** One value can span any number of them, and the parser keeps an object for each. */
export const MAX_LINES = 100_000;
/** A policy needs five levels. */
export const MAX_DEPTH = 16;

/** Of each of `block`'s lists. */
export const MAX_BLOCK_ENTRIES = 50_000;
export const MAX_ALLOW_ENTRIES = 10_000;
export const MAX_VIPS = 2000;
export const MAX_PARTNERS = 1000;
export const MAX_SIMULATIONS = 50;
export const MAX_RULES = 200;
/** Of any other list. */
export const MAX_LIST_ENTRIES = 1000;
export const MAX_KEYS = 1000;

export const MAX_NAME_LENGTH = 100;
export const MAX_LABEL_LENGTH = 200;
export const MAX_RULE_ID_LENGTH = 48;
export const MAX_POINTS = 100;
/** A wider range proves no more about a simulation's sender than a header does. */
export const MIN_SIMULATION_PREFIX = { v4: 8, v6: 16 };

export const MAX_LISTED_FAULTS = 20;
export const MAX_QUOTED_LENGTH = 60;
/** Of what a library says about a fault, which may quote the policy. */
export const MAX_DETAIL_LENGTH = 300;
