/** Reduces the many ways to write a vendor or a product to keys that compare as equal. */
import { splitWords } from "../search/tokenizer.ts";

const LEGAL_FORMS = new Set(
  "the inc incorporated corp corporation co company ltd limited llc gmbh ag sa se bv srl plc pty org com team".split(
    " ",
  ),
);
/** CPE writes these with or without a break, as in `djangoproject` and `paloaltonetworks`. */
const TRADE_ENDING = /(?<=.{2})(?:software|foundation|project|systems|technologies|technology|networks){1,3}$/;
const NO_VENDOR = new Set(["na", "unknown", "unspecified", "none"]);

/** By vendor and product key: where a large assigner's name for a product has nothing in common with its CPE. */
const CPE_NAMES = new Map([
  ["linux:linux", "kernel"],
  ["apple:ios", "iphoneos"],
  ["apple:osx", "macosx"],
  ["microsoft:edgechromiumbased", "edgechromium"],
  ["oracle:mysqlserver", "mysql"],
  ["apache:httpd", "httpserver"],
  ["f5:nginxopensource", "nginx"],
]);

/** Alone, these name no product, however few vendors use them. */
const GENERIC_KEYS = new Set(
  ("core server client api app application common commons util utils cli sdk web ui agent manager console portal " +
    "framework library lib plugin platform firmware cms engine gateway controller desktop mobile tools base").split(
      " ",
    ),
);

export function wordsOf(text: string): string[] {
  // Notepad++ is not Notepad.
  return splitWords(text.replaceAll("+", " plus ").replaceAll("#", " sharp "));
}

export function keyOf(text: string): string {
  return wordsOf(text).join("");
}

/** Empty for a vendor that is not stated. */
export function vendorKeyOf(vendor: string): string {
  const words = wordsOf(vendor);
  const key = (words.filter((word) => !LEGAL_FORMS.has(word)).join("") || words.join("")).replace(TRADE_ENDING, "");
  return NO_VENDOR.has(key) ? "" : key;
}

/** A product's words without the vendor in front, unless they are nothing else. */
export function withoutVendor(words: string[], vendorKey: string): string[] {
  let front = "";
  for (let count = 1; count < words.length && front.length < vendorKey.length; count++) {
    front += words[count - 1];
    if (front === vendorKey) return words.slice(count);
  }
  return words;
}

export function productKeyOf(words: string[], vendorKey: string): string {
  const key = withoutVendor(words, vendorKey).join("");
  return CPE_NAMES.get(`${vendorKey}:${key}`) ?? key;
}

export function isGeneric(key: string): boolean {
  return GENERIC_KEYS.has(key);
}

/** The product and the release in a name that holds both: `Exchange Server 2019 Update 8`, or `Log4j2`. */
export function splitEdition(words: string[]): { line: string; edition: string } | null {
  const at = words.findIndex((word) => /^\d+$/.test(word));
  if (at > 0) return { line: words.slice(0, at).join(""), edition: words[at] };
  const [, line, edition] = /^(.{3,}[a-z])(\d)$/.exec(words.join("")) ?? [];
  return line ? { line, edition } : null;
}
