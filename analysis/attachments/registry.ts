import type { FileType } from "./file_types.ts";
import type { Inspector } from "./inspection.ts";
import { inspect7z, inspectGzip, inspectIso, inspectRar, inspectTar, inspectZip } from "./inspectors/archives/mod.ts";
import { inspectCalendar } from "./inspectors/calendar.ts";
import { inspectImage } from "./inspectors/images/mod.ts";
import { inspectOdf, inspectOle, inspectOoxml, inspectRtf } from "./inspectors/office/mod.ts";
import { inspectOneNote } from "./inspectors/onenote.ts";
import { inspectPdf } from "./inspectors/pdf/mod.ts";
import { inspectLnk, inspectUrlFile } from "./inspectors/shortcuts.ts";
import { inspectPlainText, inspectXml } from "./inspectors/text_files.ts";
import { inspectTnef } from "./inspectors/tnef.ts";
import { inspectWebArchive, inspectWebPage } from "./inspectors/web.ts";

const unsupported: Inspector = (_, inspection) =>
  inspection.skipped({ en: "its format is not supported", fr: "son format n'est pas pris en charge" });

/** A type that is not here has nothing inside to look at. Messages are analysed whole instead. */
export const INSPECTORS: Partial<Record<FileType, Inspector>> = {
  zip: inspectZip,
  gzip: inspectGzip,
  tar: inspectTar,
  iso: inspectIso,
  rar: inspectRar,
  "7z": inspect7z,
  tnef: inspectTnef,
  pdf: inspectPdf,
  ooxml: inspectOoxml,
  odf: inspectOdf,
  ole: inspectOle,
  rtf: inspectRtf,
  lnk: inspectLnk,
  url: inspectUrlFile,
  onenote: inspectOneNote,
  calendar: inspectCalendar,
  html: inspectWebPage,
  svg: inspectWebPage,
  mhtml: inspectWebArchive,
  text: inspectPlainText,
  xml: inspectXml,
  png: inspectImage,
  jpeg: inspectImage,
  gif: inspectImage,
  bmp: inspectImage,
  webp: inspectImage,
  tiff: inspectImage,
  cab: unsupported,
  bzip2: unsupported,
  xz: unsupported,
  ace: unsupported,
  vhd: unsupported,
  chm: unsupported,
};
