/** Reduces the many ways to write a vendor or a product to keys that compare as equal. */
import { splitWords } from "../search/tokenizer.ts";

const LEGAL_FORMS = new Set(
  "the inc incorporated corp corporation co company ltd limited llc gmbh ag sa se bv srl plc pty org com team".split(
    " ",
  ),
);
/** CPE writes these with or without a break, as in `djangoproject` and `paloaltonetworks`. */
const TRADE_ENDING = /(?<=.{2})(?:software|foundation|project|systems|technologies|technology|networks){1,3}$/;
/** Later numbers in a name are of updates and models. */
const MAX_EDITIONS = 2;
const NO_VENDOR = new Set(["na", "unknown", "unspecified", "none"]);

/** By the keys of vendor and CPE product: the names in wide use that have nothing in common with it. */
const USUAL_NAMES = new Map([
  ["linux:kernel", ["linux"]],
  ["apple:iphoneos", ["ios", "iosandipados"]],
  ["apple:macosx", ["osx"]],
  ["microsoft:edgechromium", ["edgechromiumbased"]],
  ["oracle:mysql", ["mysqlserver"]],
  ["apache:httpserver", ["httpd", "apache", "apache2"]],
  ["f5:nginx", ["nginxopensource"]],
]);
const CPE_NAMES = new Map([...USUAL_NAMES].flatMap(([name, keys]) => {
  const [vendor, product] = name.split(":");
  return keys.map((key) => [`${vendor}:${key}`, product]);
}));

/** Alone, these name no product, however few vendors use them. */
const GENERIC_KEYS = new Set(
  ("core server client api app application common commons util utils cli sdk web ui agent manager console portal " +
    "framework library lib plugin platform firmware cms engine gateway controller desktop mobile tools base").split(
      " ",
    ),
);

export function wordsOf(text: string): string[] {
  // Notepad++ is not Notepad.
  const words = splitWords(text.replaceAll("+", " plus ").replaceAll("#", " sharp "));
  // "Windows 10 Version 1809" is windows_10_1809.
  return words.filter((word, at) => word !== "version" || !/^\d/.test(words[at + 1] ?? ""));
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

export function usualNamesOf(vendorKey: string, key: string): readonly string[] {
  return USUAL_NAMES.get(`${vendorKey}:${key}`) ?? [];
}

export function isGeneric(key: string): boolean {
  return GENERIC_KEYS.has(key);
}

/** Each way to read a name as a product line and one release of it: `Windows 10 22H2` has two, and `Log4j2` one. */
export function editionsIn(words: string[]): { line: string; edition: string }[] {
  const found = [];
  let line = "";
  for (const word of words) {
    if (line && word[0] <= "9" && found.length < MAX_EDITIONS) found.push({ line, edition: word });
    line += word;
  }
  return !found.length && hasMajorJoinedOn(line) ? [{ line: line.slice(0, -1), edition: line.slice(-1) }] : found;
}

/** As `log4j2` and `sqlite3` have. */
export function hasMajorJoinedOn(key: string): boolean {
  return key.length > 4 && /[a-z]\d$/.test(key);
}
