import { digestsOf } from "../common/digests.ts";
import type { MessageFile } from "../message/mod.ts";
import type { Attachment } from "../schema.ts";
import { boundedName, judgeName, type NameFacts } from "./names.ts";

export interface AttachmentFacts {
  attachment: Attachment;
  name: NameFacts;
  file: MessageFile;
}

export function describeAttachment(file: MessageFile): AttachmentFacts {
  const name = judgeName(file.filename);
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
