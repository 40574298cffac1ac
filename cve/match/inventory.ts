/** Reads a list of components, or a CycloneDX JSON document. */
import type { Localized } from "../../lang.ts";

export const MAX_INVENTORY_BYTES = 10 * 1024 * 1024;
export const MAX_COMPONENTS = 5000;
/** Twice what 10 MiB of real SBOM hold. Millions of empty objects would hold the main thread for seconds. */
const MAX_VALUES = 1_000_000;
/** Components are sent back as given, and writing JSON recurses. */
const MAX_DEPTH = 100;

/** `syntax` is a file that is no JSON, and `content` JSON that is no inventory. */
export class InventoryError extends Error {
  constructor(readonly kind: "syntax" | "content", readonly reason: Localized) {
    super(reason.en);
  }
}

const OTHER_TEXTS: readonly [name: string, mark: RegExp][] = [
  ["CycloneDX XML", /^<[^]*cyclonedx\.org\/schema/],
  ["SPDX RDF/XML", /^<[^]*spdx/i],
  ["HTML", /^<(?:!doctype html|html)/i],
  ["XML", /^</],
  ["SPDX tag-value", /^SPDXVersion:/m],
  ["SPDX YAML", /^spdxVersion:/m],
  ["ZIP", /^PK/],
  ["gzip", /^\p{Cc}\ufffd/u],
];
const OTHER_DOCUMENTS: readonly [name: string, key: string][] = [
  ["SPDX JSON", "spdxVersion"],
  ["SPDX JSON-LD", "@graph"],
  ["Syft JSON", "artifacts"],
  ["Trivy JSON", "ArtifactName"],
  ["npm lock", "lockfileVersion"],
  ["in-toto attestation", "predicateType"],
];

/** The components in their order, nested ones after their parent. Each is as given, less those that it holds. */
export function readInventory(bytes: Uint8Array): unknown[] {
  const document = parse(decode(bytes).trim());
  if (!isObject(document)) throw noComponents();
  const isCycloneDx = document.bomFormat === "CycloneDX";
  // An SBOM may list nothing.
  const listed = document.components ?? (isCycloneDx ? [] : null);
  if (!Array.isArray(listed)) {
    const other = OTHER_DOCUMENTS.find(([, key]) => key in document);
    throw other ? otherFormat("content", other[0]) : noComponents();
  }
  if (isDeeperThan(listed, MAX_DEPTH)) {
    throw new InventoryError("content", {
      en: `The components are nested more than ${MAX_DEPTH} levels deep.`,
      fr: `Les composants sont imbriqués sur plus de ${MAX_DEPTH} niveaux.`,
    });
  }
  const components = flatten(listed).take(MAX_COMPONENTS + 1).toArray();
  if (components.length <= MAX_COMPONENTS) return components;
  throw new InventoryError("content", {
    en: `There are more than ${MAX_COMPONENTS} components. Send them in several parts.`,
    fr: `Il y a plus de ${MAX_COMPONENTS} composants. Envoyez-les en plusieurs fois.`,
  });
}

/** PowerShell redirects output as UTF-16. A stray byte in an author's name must not cost the whole file. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(bytes);
}

function parse(text: string): unknown {
  if (!text) throw new InventoryError("syntax", { en: "The file is empty.", fr: "Le fichier est vide." });
  const other = !/^[[{]/.test(text) && OTHER_TEXTS.find(([, mark]) => mark.test(text.slice(0, 2000)));
  if (other) throw otherFormat("syntax", other[0]);
  let values = 0;
  for (const opener = /[,[{]/g; opener.test(text);) {
    if (++values <= MAX_VALUES) continue;
    throw new InventoryError("syntax", {
      en: `The JSON holds more than ${MAX_VALUES} values.`,
      fr: `Le JSON contient plus de ${MAX_VALUES} valeurs.`,
    });
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const line = /\(line (\d+)/.exec((error as Error).message)?.[1];
    throw new InventoryError("syntax", {
      en: `This is not valid JSON, or it is cut short${line ? ` (line ${line})` : ""}.`,
      fr: `Ce n'est pas du JSON valide, ou il est tronqué${line ? ` (ligne ${line})` : ""}.`,
    });
  }
}

function* flatten(components: unknown[]): Generator<unknown> {
  for (const component of components) {
    if (isObject(component) && Array.isArray(component.components)) {
      const { components: inner, ...own } = component;
      yield own;
      yield* flatten(inner);
    } else yield component;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isDeeperThan(value: unknown, depth: number): boolean {
  return typeof value === "object" && value !== null &&
    (depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1)));
}

function otherFormat(kind: InventoryError["kind"], name: string): InventoryError {
  return new InventoryError(kind, {
    en: `This is ${name}, and only CycloneDX JSON is read. Have your tool write that, or convert the file.`,
    fr:
      `Ceci est du ${name}, et seul CycloneDX JSON est lu. Demandez ce format à votre outil, ou convertissez le fichier.`,
  });
}

function noComponents(): InventoryError {
  return new InventoryError("content", {
    en: 'Expected a CycloneDX JSON document, or an object with a "components" list.',
    fr: "Un document CycloneDX JSON, ou un objet avec une liste « components », était attendu.",
  });
}
