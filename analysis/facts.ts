import { type AttachmentFacts, describeAttachment } from "./attachments/mod.ts";
import { type AuthenticationFacts, readAuthentication } from "./authentication/mod.ts";
import { domainOf } from "./common/domains.ts";
import type { Omissions } from "./common/omissions.ts";
import { type HtmlFacts, scanHtml } from "./html/mod.ts";
import { findHeaderLinks, findTextLinks, type FoundLink, inventoryLinks, type LinkFacts } from "./links/mod.ts";
import type { Message } from "./message/mod.ts";
import type { Organisation } from "./request.ts";
import type { Verified } from "./schema.ts";
import { type Route, traceRoute } from "./routing/mod.ts";
import { readWording, type Wording } from "./wording/mod.ts";

/** Everything read from one message, with no judgement yet. */
export interface Facts {
  message: Message;
  fromDomain: string | null;
  route: Route;
  auth: AuthenticationFacts;
  /** One for each HTML body part. */
  pages: HtmlFacts[];
  /** Every mention of a URL, `mailto:` included. */
  mentions: FoundLink[];
  links: LinkFacts[];
  wording: Wording;
  attachments: AttachmentFacts[];
  omissions: Omissions;
  organisation: Organisation;
}

export function gatherFacts(
  message: Message,
  { organisation, omissions, verified }: { organisation: Organisation; omissions: Omissions; verified?: Verified },
): Facts {
  const fromDomain = domainOf(message.from.address);
  const route = traceRoute(message.headers, omissions);
  const { trustedReceivers } = organisation;
  const auth = readAuthentication(message, { route, trustedReceivers, omissions, verified });
  const pages = message.htmls.map((html) => scanHtml(html));
  const attachments = message.files.map((file) => describeAttachment(file, omissions));
  const mentions = [
    ...pages.flatMap((page) => page.links),
    ...message.texts.flatMap((text) => findTextLinks(text)),
    ...findHeaderLinks(message.headers),
  ];
  const links = inventoryLinks(mentions, { senderDomain: fromDomain, omissions });
  // Readers see the HTML when there is one, and the plain part may say something else.
  const body = pages.map(({ text }) => text).join("\n").trim() || message.texts.join("\n");
  const wording = readWording({ subject: message.subject, body });
  return { message, fromDomain, route, auth, pages, mentions, links, wording, attachments, omissions, organisation };
}
