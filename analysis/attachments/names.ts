/** What a file's name alone says about it. */
import { wordSet } from "../policy/mod.ts";

const KINDS = {
  /** Opening it runs code. */
  executable: wordSet(
    "exe scr com pif bat cmd msi msp mst msix msixbundle appx appxbundle appinstaller application appref-ms cpl hta " +
      "js jse vb vbs vbe wsf wsh wsc sct ps1 psm1 ps1xml jar jnlp lnk chm reg msc xll wll scf dll gadget inf " +
      "diagcab settingcontent-ms apk ade adp mde accde",
  ),
  /** Disk images and pointers to remote content, which carry code past filters. */
  container: wordSet(
    "iso img vhd vhdx udf wim dmg one onepkg url website rdp iqy slk library-ms search-ms searchconnector-ms " +
      "theme themepack",
  ),
  macro: wordSet("docm dotm xlsm xltm xlam xla pptm potm ppsm ppam sldm"),
  /** Opens in a browser, with scripts on. */
  web: wordSet("html htm shtml shtm xhtml xht mht mhtml svg svgz"),
  archive: wordSet("zip zipx rar 7z gz tgz tar bz2 xz cab ace arj lzh lha z"),
  /** What a reader takes for harmless. */
  document: wordSet(
    "pdf doc docx xls xlsx ppt pptx odt ods odp rtf txt csv jpg jpeg png gif bmp tif tiff webp heic mp3 mp4 wav m4a " +
      "avi mov",
  ),
} as const;

export type NameKind = keyof typeof KINDS;

export interface NameFacts {
  /** In lower case, as Windows reads it: trailing dots and spaces do not count. */
  extension: string | null;
  kind: NameKind | null;
  dangerous: boolean;
  doubleExtension: boolean;
  /** A bidi override reverses the end of the name on screen. */
  reversed: boolean;
}

/** A name may be padded before its real extension, so a cut keeps both ends. */
const MAX_NAME_LENGTH = 255;

export function boundedName(name: string): string {
  const clean = name.replace(/\p{Cc}/gu, " ");
  if (clean.length <= MAX_NAME_LENGTH) return clean.toWellFormed();
  return `${clean.slice(0, MAX_NAME_LENGTH - 41)}…${clean.trimEnd().slice(-40)}`.toWellFormed();
}

function kindOf(extension: string): NameKind | null {
  for (const kind in KINDS) if (KINDS[kind as NameKind].has(extension)) return kind as NameKind;
  return null;
}

/** The last two suffixes that are not blank, the last first. It reads from the end, since a name may be all dots. */
function lastSuffixes(fileName: string): string[] {
  const suffixes = [];
  for (let end = fileName.length; end > 0 && suffixes.length < 2;) {
    const dot = fileName.lastIndexOf(".", end - 1);
    if (dot < 0) break;
    const suffix = fileName.slice(dot + 1, end).trim();
    if (suffix) suffixes.push(suffix);
    end = dot;
  }
  return suffixes;
}

export function judgeName(name: string | null): NameFacts {
  const visible = (name ?? "").replace(/\p{Cf}/gu, "").toLowerCase();
  const fileName = visible.slice(Math.max(visible.lastIndexOf("/"), visible.lastIndexOf("\\")) + 1);
  const [extension = null, previous = ""] = lastSuffixes(fileName);
  const kind = extension === null ? null : kindOf(extension);
  const dangerous = kind === "executable" || kind === "container" || kind === "macro";
  // Padding such as "invoice.pdf_____.exe" pushes the real extension out of sight.
  const decoy = /^[a-z0-9]+(?=[^a-z0-9]*$)/.exec(previous)?.[0] ?? "";
  return {
    extension,
    kind,
    dangerous,
    doubleExtension: (dangerous || kind === "web") && kindOf(decoy) === "document",
    reversed: /[\u202d\u202e]/.test(name ?? ""),
  };
}
