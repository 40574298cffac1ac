/** From YAML's nodes to plain values: text, null, lists and mappings. */
import { Buffer } from "node:buffer";
import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type YAMLMap } from "yaml";
import type { Localized } from "../../lang.ts";
import { formatPath, type Path, type PolicyFault, quote, refusal } from "./faults.ts";
import { MAX_DEPTH, MAX_KEYS, MAX_LISTED_FAULTS, MAX_POLICY_BYTES, MAX_VALUES } from "./limits.ts";
import { parseSyntax, type Syntax, TOO_DEEP, TOO_MANY_VALUES } from "./syntax.ts";

const NULL = /^(?:~|null|Null|NULL|)$/;
const PLAIN_TAG = /^tag:yaml\.org,2002:(?:str|int|seq|map)$/;

const TOO_LARGE: Localized = {
  en: "The policy is larger than 1 MiB once its aliases are expanded.",
  fr: "La politique dépasse 1 Mio une fois ses alias développés.",
};
const TAGGED: Localized = {
  en: "YAML takes a leading ! for a tag. Put the value in quotes.",
  fr: "YAML prend un ! initial pour une étiquette. Mettez la valeur entre guillemets.",
};
const BAD_KEY: Localized = { en: "This cannot be a key.", fr: "Ceci ne peut pas être une clé." };
const REPEATED_KEY: Localized = { en: "This key is given twice.", fr: "Cette clé figure deux fois." };
const TOO_MANY_KEYS: Localized = {
  en: `A mapping has at most ${MAX_KEYS} keys.`,
  fr: `Une table compte au plus ${MAX_KEYS} clés.`,
};

export async function readDocument(source: string): Promise<PolicyDocument> {
  return new PolicyDocument(await parseSyntax(source));
}

export class PolicyDocument {
  readonly value: unknown;
  /** Those that leave the rest readable. */
  readonly faults: PolicyFault[] = [];
  /** Every distinct key and single value. */
  readonly texts = new Set<string>();
  readonly #syntax: Syntax;
  readonly #anchors = new Map<string, ParsedNode>();
  readonly #targets = new Map<ParsedNode, ParsedNode>();
  #values = 0;
  #bytes = 0;

  constructor(syntax: Syntax) {
    this.#syntax = syntax;
    this.value = this.#read(syntax.root, [], false);
  }

  /** A fault on the line of the deepest part of `path` that the text has. */
  faultAt(path: Path, message: Localized): PolicyFault {
    let node = this.#syntax.root, place = node;
    for (const step of path) {
      node = node && (this.#targets.get(node) ?? node);
      if (typeof step === "number") {
        // A single value stands for a list of one.
        if (isSeq(node)) place = node = node.items[step] as ParsedNode;
        continue;
      }
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
      if (!pair) break;
      place = pair.key;
      node = pair.value;
    }
    return { path: formatPath(path), line: this.#lineOf(place), message };
  }

  #lineOf(node: ParsedNode | null): number | null {
    return node?.range ? this.#syntax.lineAt(node.range[0]) : null;
  }

  /** An alias is read anew each time, so the limits count what it stands for. */
  #read(node: ParsedNode | null, path: Path, isCopy: boolean): unknown {
    if (++this.#values > MAX_VALUES) throw refusal(TOO_MANY_VALUES, this.#lineOf(node), path);
    if (path.length > MAX_DEPTH) throw refusal(TOO_DEEP, this.#lineOf(node), path);
    if (!node) return null;
    if (isAlias(node)) {
      const target = isCopy ? this.#targets.get(node) : this.#anchors.get(node.source);
      if (target) {
        this.#targets.set(node, target);
        return this.#read(target, path, true);
      }
      // An unquoted wildcard, such as *.bad.example.
      if (/^[.@]/.test(node.source)) return this.#count(`*${node.source}`, node, path);
      throw refusal(unknownAlias(node.source), this.#lineOf(node), path);
    }
    if (node.anchor && !isCopy) this.#anchors.set(node.anchor, node);
    // Dropping the tag would turn the condition `! a` into its opposite.
    if (node.tag && !PLAIN_TAG.test(node.tag)) throw refusal(TAGGED, this.#lineOf(node), path);
    if (isSeq(node)) return node.items.map((item, at) => this.#read(item, [...path, at], isCopy));
    if (isMap(node)) return this.#readMapping(node, path, isCopy);
    const text = String(node.value ?? "");
    return node.type === "PLAIN" && NULL.test(text) ? null : this.#count(text, node, path);
  }

  #count(text: string, node: ParsedNode, path: Path): string {
    this.#bytes += Buffer.byteLength(text);
    if (this.#bytes > MAX_POLICY_BYTES) throw refusal(TOO_LARGE, this.#lineOf(node), path);
    this.texts.add(text);
    return text;
  }

  #readMapping(node: YAMLMap.Parsed, path: Path, isCopy: boolean): Record<string, unknown> {
    if (node.items.length > MAX_KEYS) throw refusal(TOO_MANY_KEYS, this.#lineOf(node), path);
    const entries = new Map<string, unknown>();
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? this.#read(key, path, isCopy) : null;
      if (typeof name !== "string") throw refusal(BAD_KEY, this.#lineOf(key) ?? this.#lineOf(node), path);
      const inner = [...path, name], read = this.#read(value, inner, isCopy);
      const message = name === "__proto__" ? BAD_KEY : entries.has(name) ? REPEATED_KEY : null;
      if (!message) entries.set(name, read);
      else if (this.faults.length <= MAX_LISTED_FAULTS) {
        this.faults.push({ path: formatPath(inner), line: this.#lineOf(key), message });
      }
    }
    return Object.fromEntries(entries);
  }
}

function unknownAlias(name: string): Localized {
  return {
    en: `No anchor above is named ${quote(name)}. Put a value that starts with * in quotes.`,
    fr: `Aucune ancre plus haut ne s'appelle ${quote(name)}. Mettez entre guillemets une valeur qui commence par *.`,
  };
}
