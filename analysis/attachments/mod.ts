import { digestsOf } from "../common/mod.ts";
import type { FoundLink } from "../links/mod.ts";
import type { MessageFile } from "../message/mod.ts";
import type { Attachment } from "../schema.ts";
import { FILE_TYPES } from "./file_types.ts";
import { identify, type Identity, isPicture } from "./identity.ts";
import { decodeDataUrl } from "./inspectors/web.ts";
import { boundedName } from "./names.ts";
import { type InspectionScope, Walk } from "./walk.ts";

export { detectType } from "./detect.ts";
export { DecoderNotLoaded, loadDecoder, trimDecoder } from "./inspectors/images/mod.ts";
export { MAX_DEPTH, takeMessage } from "./limits.ts";
export { judgeName } from "./names.ts";
export { riskiestFirst } from "./turns.ts";
export type { InspectionScope, TypedFinding } from "./walk.ts";

export interface AttachmentFacts
  extends Omit<Identity, "findings">, Pick<Walk, "findings" | "links" | "messages" | "text" | "memberDigests"> {
  attachment: Attachment;
  /** Its name, or its type when it has none. */
  label: string;
}

const SEALED_TYPE = /pkcs7-mime$|pgp-encrypted$/;
const CONTAINER_EXTENSION = /^(?:pdf|docx?|xlsx?|pptx?|rtf|msg)$/;
const CONTAINER_TYPE = /ms-tnef$|ms-outlook$|\/pdf$/;
/** Many times what a file system allows. A .msg could give a name of megabytes. */
const MAX_JUDGED_NAME = 4096;
const LONG_NAME = { en: "the middle of its very long name", fr: "le milieu de son très long nom" };
const NO_DIGESTS = { md5: null, sha1: null, sha256: null };

export function inspectAttachment(file: MessageFile, scope: InspectionScope): AttachmentFacts {
  const { contentType, bytes } = file;
  const judgedName = file.filename && withoutMiddle(file.filename);
  const filename = judgedName === null ? null : boundedName(judgedName);
  const label = filename ?? contentType;
  const identity = identify({ ...file, filename: judgedName });
  const { name, detected, type } = identity;
  const walk = new Walk(label, scope);
  const digests = file.isElsewhere ? NO_DIGESTS : digestsOf(bytes);
  // A thread repeats its logos and banners, and a picture that held nothing holds nothing again.
  const picture = isPicture(type) && !identity.findings.length ? digests.sha256 : null;
  if (!file.isOpened && !(picture && scope.blankPictures.has(picture))) {
    walk.start(bytes, { identity, name: filename });
    noteUnreadable(file, { identity, walk });
  }
  const { entries, findings, links, messages, text, memberDigests } = walk;
  if (picture && !findings.length) scope.blankPictures.add(picture);
  const attachment = {
    filename,
    content_type: contentType,
    size: bytes.length,
    inline: file.inline,
    ...digests,
    dangerous: name.dangerous,
    double_extension: name.doubleExtension,
    detected_type: detected && FILE_TYPES[detected],
    entries,
    findings: findings.map(({ kind, detail, file }) => ({ kind, detail, file })),
  };
  return { name, detected, type, findings, links, messages, text, memberDigests, label, attachment };
}

function withoutMiddle(name: string): string {
  return name.length > MAX_JUDGED_NAME ? name.slice(0, MAX_JUDGED_NAME / 2) + name.slice(-MAX_JUDGED_NAME / 2) : name;
}

function noteUnreadable(
  { filename, contentType, bytes, isElsewhere }: MessageFile,
  { identity: { name, type }, walk }: { identity: Identity; walk: Walk },
): void {
  const promisesContent = name.kind === "archive" || name.kind === "macro" || name.kind === "container" ||
    CONTAINER_EXTENSION.test(name.extension ?? "") || CONTAINER_TYPE.test(contentType);
  if (filename !== null && filename.length > MAX_JUDGED_NAME) walk.skip(LONG_NAME, true);
  if (isElsewhere) {
    walk.skip({ en: "its content is stored outside the message", fr: "son contenu est conservé hors du message" });
  } else if (SEALED_TYPE.test(contentType)) {
    walk.skip({ en: "it is encrypted or sealed", fr: "il est chiffré ou scellé" });
  } else if (promisesContent && (type === null || type === "text") && bytes.length > 0) {
    walk.skip({
      en: "its content is not of a format that can be read",
      fr: "son contenu n'est pas d'un format lisible",
    });
  }
}

/** The links in a picture that the HTML body carries as a `data:` URL. It is not listed as an attachment. */
export function linksInDataImage(url: string, scope: InspectionScope): FoundLink[] {
  const bytes = decodeDataUrl(url);
  if (!bytes) return [];
  const walk = new Walk(/^data:[\w/+.-]{0,40}/i.exec(url.trimStart())?.[0] ?? "data:", scope);
  walk.start(bytes, { identity: identify({ filename: null, bytes }), name: null });
  return walk.links;
}
