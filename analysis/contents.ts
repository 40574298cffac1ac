/** Opens what a message holds. Each file has its own share of the budget, for itself and for the messages in it. */
import {
  type AttachmentFacts,
  inspectAttachment,
  type InspectionScope,
  linksInDataImage,
  riskiestFirst,
  takeMessage,
} from "./attachments/mod.ts";
import { about, type Budget, type Omission } from "./common/mod.ts";
import type { FoundLink } from "./links/mod.ts";
import type { Message } from "./message/mod.ts";
import { explainRefusal, RefusedMessage } from "./refusal.ts";
import type { AttachedMessage } from "./schema.ts";
import type { Origin } from "./vocabulary.ts";

/** Analyses an attached message whole. */
export type MessageOpener = (
  bytes: Uint8Array,
  place: { name: string | null; depth: number; budget: Budget; origin: Origin },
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
  { message, dataImages }: { message: Message; dataImages: string[] },
  { scope, openMessage }: Opening,
): Contents {
  const { files, later = [] } = message, origin = isReport(message) ? "returned" : "attachment";
  const count = files.length + Math.min(dataImages.length, 1) + Math.min(later.length, 1);
  const scopeAt = (turn: number): InspectionScope => ({ ...scope, budget: scope.budget.share({ turn, count }) });
  const opened = new Map(
    riskiestFirst(files).map((file, turn) => {
      const own = scopeAt(turn), attachment = inspectAttachment(file, own);
      return [file, { attachment, attached: openMessages(attachment, { scope: own, openMessage, origin }) }];
    }),
  );
  return {
    attachments: files.map((file) => opened.get(file)!.attachment),
    attached: [...files.flatMap((file) => opened.get(file)!.attached), ...openLater(later, { scope, openMessage })],
    pictureLinks: dataImages.flatMap((url) => linksInDataImage(url, scope)),
  };
}

/** RFC 6522. Older servers return a message in any multipart, under an empty envelope sender. */
function isReport({ headers, files }: Message): boolean {
  return /^multipart\/report/i.test(headers.first("content-type") ?? "") ||
    /^<\s*>$/.test(headers.first("return-path") ?? "") ||
    files.some(({ contentType }) => /(?:delivery-status|feedback-report|-headers)$/.test(contentType));
}

function openLater(later: Uint8Array[], { scope, openMessage }: Opening): AttachedMessage[] {
  return later.flatMap((bytes, turn) => {
    const label = `#${turn + 2}`, budget = scope.budget.share({ turn, count: later.length });
    if (!takeMessage(budget, bytes)) return [];
    const messages = [{ bytes, path: label, name: null, type: null, depth: scope.depth }];
    return openMessages({ messages, label }, { scope: { ...scope, budget }, openMessage, origin: "mailbox" });
  });
}

function openMessages(
  { messages, label }: Pick<AttachmentFacts, "messages" | "label">,
  { scope, openMessage, origin }: Opening & { origin: Origin },
): AttachedMessage[] {
  return messages.flatMap(({ bytes, path, name, depth }, turn) => {
    const budget = scope.budget.share({ turn, count: messages.length });
    try {
      const { result, omissions } = openMessage(bytes, { name: path ?? name, depth: depth + 1, budget, origin });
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
