/** What a file is, from its bytes, its name and its declared type together. */
import type { FindingKind } from "../vocabulary.ts";
import { detectType } from "./detect.ts";
import type { FileType } from "./file_types.ts";
import { judgeName, type NameFacts } from "./names.ts";

const PROGRAMS: ReadonlySet<FileType | null> = new Set(["exe", "lnk", "chm", "jar"]);
const CONTAINERS: ReadonlySet<FileType | null> = new Set(["iso", "vhd", "onenote", "url"]);
const PICTURES: ReadonlySet<FileType | null> = new Set(["png", "jpeg", "gif", "bmp", "webp", "tiff"]);
/** What a PDF or a picture has no honest reason to be. */
const ACTIVE: ReadonlySet<FileType | null> = new Set(["html", "svg", "zip", "rar", "7z", "cab", "elf", "macho"]);
/** Text can start like one format and go on as another: its name decides what opens it. */
const VAGUE: ReadonlySet<FileType | null> = new Set(["text", "xml", "html", "eml", "calendar", null]);

const PASSIVE_EXTENSION = /^(?:pdf|jpe?g|png|gif|bmp|tiff?|mp[34]|wav)$/;
const PASSIVE_MEDIA_TYPE = /^(?:application\/pdf|image\/(?:png|jpe?g|gif))$/;
/** The parts of a bounce that look like a message and are none. */
const REPORT_PART = /^message\/(?!rfc822|global(?:-headers)?$)/;

export interface Identity {
  name: NameFacts;
  /** From the bytes alone. */
  detected: FileType | null;
  /** As the program that opens it would take it. */
  type: FileType | null;
  findings: [FindingKind, string][];
}

export function isPicture(type: FileType | null): boolean {
  return PICTURES.has(type);
}

export function identify(
  { filename, contentType = "", bytes }: { filename: string | null; contentType?: string; bytes: Uint8Array | null },
): Identity {
  const name = judgeName(filename);
  const detected = bytes && detectType(bytes);
  const { extension, kind } = name;
  // "example.com" is a domain, and "photo.img" may be a picture.
  const isMisleading = bytes !== null &&
    (extension === "com" ? detected !== null : PICTURES.has(detected) && kind === "container");
  const claimsPassive = extension ? PASSIVE_EXTENSION.test(extension) : PASSIVE_MEDIA_TYPE.test(contentType);
  const runs = PROGRAMS.has(detected) || CONTAINERS.has(detected);
  const isMismatch = (runs && (kind === "document" || claimsPassive)) ||
    (claimsPassive && ACTIVE.has(detected) && !(detected === "svg" && contentType.startsWith("image/")));
  // A script is mere text by its bytes: its extension is what makes it run.
  const format = (detected === "text" ? extension : detected ?? extension) ?? "";
  const checks: [FindingKind, unknown, string][] = [
    ["executable", PROGRAMS.has(detected) || (kind === "executable" && !isMisleading), format],
    ["container", CONTAINERS.has(detected) || (kind === "container" && !isMisleading), format],
    ["disguised_name", name.doubleExtension || name.reversed, extension ?? ""],
    ["type_mismatch", isMismatch, `${extension ?? contentType} ≠ ${detected}`],
  ];
  const findings = checks.filter(([, holds]) => holds).map(([kind, , detail]): [FindingKind, string] => [kind, detail]);
  return { name, detected, findings, type: bytes?.length ? openedAs(detected, { name, contentType }) : null };
}

function openedAs(
  detected: FileType | null,
  { name, contentType }: { name: NameFacts; contentType: string },
): FileType | null {
  if (!VAGUE.has(detected)) return detected;
  if (REPORT_PART.test(contentType)) return null;
  if (/^message\/|^text\/rfc822-headers$/.test(contentType) || name.extension === "eml") return "eml";
  if (name.extension === "svg" || contentType === "image/svg+xml") return "svg";
  if (/^mht/.test(name.extension ?? "") && detected === "eml") return "mhtml";
  if (name.kind === "web" || name.extension === "hta" || contentType === "text/html") return "html";
  // An editor shows a text file whatever control bytes it holds, and no viewer shows a nameless picture's text.
  if (name.extension === "txt") return detected ?? "text";
  return detected === "text" && !name.extension && contentType.startsWith("image/") ? null : detected;
}
