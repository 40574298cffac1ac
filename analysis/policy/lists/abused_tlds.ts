import { wordSet } from "./word_set.ts";

/** Top-level domains that abuse reports keep ranking worst for their size: free, very cheap, or like a file name. */
export const ABUSED_TLDS = wordSet(`
  accountant autos bar beauty bid boats bond buzz cam cf cfd click country cricket cyou date download faith ga gdn gq
  hair icu kim loan lol makeup men ml mom monster motorcycles mov party pics pw qpon quest racing rest review sbs
  science skin stream su tk top trade webcam win xin xyz yachts zip
`);
