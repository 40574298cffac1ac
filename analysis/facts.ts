import { type AttachmentFacts, describeAttachment } from "./attachments/mod.ts";
import { type AuthenticationFacts, readAuthentication } from "./authentication/mod.ts";
import { domainOf } from "./common/domains.ts";
import type { Omissions } from "./common/omissions.ts";
import { type HtmlFacts, scanHtml } from "./html/mod.ts";
import { findHeaderLinks, findTextLinks, type FoundLink, inventoryLinks, type LinkFacts } from "./links/mod.ts";
import type { Message } from "./message/mod.ts";
import type { Organisation } from "./request.ts";
import { type Route, traceRoute } from "./routing/mod.ts";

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
  attachments: AttachmentFacts[];
  omissions: Omissions;
  organisation: Organisation;
}

export function gatherFacts(
  message: Message,
  { organisation, omissions }: { organisation: Organisation; omissions: Omissions },
): Facts {
  const fromDomain = domainOf(message.from.address);
  const route = traceRoute(message.headers, omissions);
  const auth = readAuthentication(message, { route, trustedReceivers: organisation.trustedReceivers, omissions });
  const pages = message.htmls.map((html) => scanHtml(html));
  const attachments = message.files.map((file) => describeAttachment(file, omissions));
  const mentions = [
    ...pages.flatMap((page) => page.links),
    ...message.texts.flatMap((text) => findTextLinks(text)),
    ...findHeaderLinks(message.headers),
  ];
  const links = inventoryLinks(mentions, { senderDomain: fromDomain, omissions });
  return { message, fromDomain, route, auth, pages, mentions, links, attachments, omissions, organisation };
}
