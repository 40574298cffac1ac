import { digestsOf } from "../common/digests.ts";
import type { Omissions } from "../common/omissions.ts";
import type { MessageFile } from "../message/mod.ts";
import type { Attachment } from "../schema.ts";
import { boundedName, judgeName, type NameFacts } from "./names.ts";

export interface AttachmentFacts {
  attachment: Attachment;
  name: NameFacts;
  file: MessageFile;
}

/** Types that wrap a whole body or further files. */
const OPAQUE_TYPE = /ms-tnef$|pkcs7-mime$|pgp-encrypted$|^message\/rfc822$/;

export function describeAttachment(file: MessageFile, omissions: Omissions): AttachmentFacts {
  const name = judgeName(file.filename);
  if (OPAQUE_TYPE.test(file.contentType) || name.kind === "archive") {
    const label = boundedName(file.filename ?? file.contentType);
    omissions.add({ what: { en: `The inside of ${label}`, fr: `Le contenu de ${label}` } });
  }
  return {
    file,
    name,
    attachment: {
      filename: file.filename === null ? null : boundedName(file.filename),
      content_type: file.contentType,
      size: file.bytes.length,
      inline: file.inline,
      ...digestsOf(file.bytes),
      dangerous: name.dangerous,
      double_extension: name.doubleExtension,
    },
  };
}
export { judgeName } from "./names.ts";
