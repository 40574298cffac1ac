import type { AttachmentFacts, Scope } from "./attachments/mod.ts";
import { type AuthenticationFacts, readAuthentication } from "./authentication/mod.ts";
import { domainOf } from "./common/domains.ts";
import type { Omissions } from "./common/omissions.ts";
import { type MessageOpener, openContents } from "./contents.ts";
import { type HtmlFacts, scanHtml } from "./html/mod.ts";
import { findHeaderLinks, findTextLinks, type FoundLink, type LinkFacts, LinkInventory } from "./links/mod.ts";
import type { Message } from "./message/mod.ts";
import type { Organisation } from "./request.ts";
import type { AttachedMessage, Verified } from "./schema.ts";
import { type Route, traceRoute } from "./routing/mod.ts";
import { findResemblances, type Resemblance } from "./vulnerabilities.ts";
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
  /** The finished analyses of the messages attached to it. */
  attached: AttachedMessage[];
  resemblances: Resemblance[];
  omissions: Omissions;
  organisation: Organisation;
}

/** Text inside attachments that the wording rules read, for all of them together. */
const MAX_ATTACHED_TEXT = 16_000;

interface FactOptions {
  organisation: Organisation;
  verified?: Verified;
  scope: Scope;
  openMessage: MessageOpener;
}

export function gatherFacts(message: Message, options: FactOptions): Facts {
  const { organisation, verified, scope, openMessage } = options;
  const { omissions } = scope, { trustedReceivers } = organisation;
  const fromDomain = domainOf(message.from.address);
  const route = traceRoute(message.headers, omissions);
  const auth = readAuthentication(message, { route, trustedReceivers, omissions, verified });
  // The message's own links come first, so that what it holds cannot spend their share.
  const inventory = new LinkInventory(fromDomain, scope);
  const pages = message.htmls.map((html) => {
    const page = scanHtml(html, scope.budget);
    inventory.add(page.links);
    return page;
  });
  for (const text of message.texts) inventory.add(findTextLinks(text, inventory));
  inventory.add(findHeaderLinks(message.headers));
  const held = { files: message.files, dataImages: pages.flatMap((page) => page.dataImages) };
  const { attachments, attached, pictureLinks } = openContents(held, { scope, openMessage });
  inventory.add(pictureLinks);
  for (const attachment of attachments) inventory.add(attachment.links);
  const { mentions } = inventory, links = inventory.list();
  const wording = readAllWording(message, { pages, attachments });
  const resemblances = findResemblances({ links, attachments });
  return {
    message,
    fromDomain,
    route,
    auth,
    pages,
    mentions,
    links,
    wording,
    attachments,
    attached,
    resemblances,
    omissions,
    organisation,
  };
}

function readAllWording(
  { subject, texts }: Message,
  { pages, attachments }: Pick<Facts, "pages" | "attachments">,
): Wording {
  // Readers see the HTML when there is one, and the plain part may say something else.
  const wording = readWording({ subject, body: pages.map(({ text }) => text).join("\n").trim() || texts.join("\n") });
  const body = attachments.map(({ text }) => text).join("").slice(0, MAX_ATTACHED_TEXT);
  if (!body.trim()) return wording;
  const { lures, phoneNumbers } = readWording({ subject: "", body });
  return {
    ...wording,
    lures: { ...lures, ...wording.lures },
    phoneNumbers: [...wording.phoneNumbers, ...phoneNumbers],
  };
}
