/** Opens what a message holds. Each file has its own share of the budget, for itself and for the messages in it. */
import {
  type AttachmentFacts,
  inspectAttachment,
  type InspectionScope,
  linksInDataImage,
  riskiestFirst,
} from "./attachments/mod.ts";
import { about, type Budget, type Omission } from "./common/mod.ts";
import type { FoundLink } from "./links/mod.ts";
import type { MessageFile } from "./message/mod.ts";
import { explainRefusal, RefusedMessage } from "./refusal.ts";
import type { AttachedMessage } from "./schema.ts";

/** Analyses an attached message whole. */
export type MessageOpener = (
  bytes: Uint8Array,
  place: { name: string | null; depth: number; budget: Budget },
) => { result: AttachedMessage; omissions: Omission[] };

export interface Contents {
  /** In the message's order, as is `attached`. */
  attachments: AttachmentFacts[];
  attached: AttachedMessage[];
  /** From the pictures that the HTML carries as `data:` URLs. */
  pictureLinks: FoundLink[];
}

interface Opening {
  scope: InspectionScope;
  openMessage: MessageOpener;
}

export function openContents(
  { files, dataImages }: { files: MessageFile[]; dataImages: string[] },
  { scope, openMessage }: Opening,
): Contents {
  const count = files.length + Math.min(dataImages.length, 1);
  const scopeAt = (turn: number): InspectionScope => ({ ...scope, budget: scope.budget.share({ turn, count }) });
  const opened = new Map(
    riskiestFirst(files).map((file, turn) => {
      const own = scopeAt(turn), attachment = inspectAttachment(file, own);
      return [file, { attachment, attached: openMessages(attachment, { scope: own, openMessage }) }];
    }),
  );
  return {
    attachments: files.map((file) => opened.get(file)!.attachment),
    attached: files.flatMap((file) => opened.get(file)!.attached),
    pictureLinks: dataImages.flatMap((url) => linksInDataImage(url, scope)),
  };
}

function openMessages({ messages, label }: AttachmentFacts, { scope, openMessage }: Opening): AttachedMessage[] {
  return messages.flatMap(({ bytes, path, name, depth }, turn) => {
    const budget = scope.budget.share({ turn, count: messages.length });
    try {
      const { result, omissions } = openMessage(bytes, { name: path ?? name, depth: depth + 1, budget });
      // An excess inside is paid there, and lifts this message's score with the rest.
      for (const { what } of omissions) scope.omissions.add({ what: about(label, what), isInherited: true });
      return [result];
    } catch (error) {
      if (!(error instanceof RefusedMessage)) throw error;
      const { refusal } = error;
      scope.omissions.add({ what: about(label, explainRefusal(refusal)), excessive: refusal.kind === "limit" });
      return [];
    }
  });
}
