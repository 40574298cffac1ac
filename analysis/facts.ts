import type { AttachmentFacts, InspectionScope } from "./attachments/mod.ts";
import { type AuthenticationFacts, readAuthentication } from "./authentication/mod.ts";
import { domainOf, firstAddresses, type Omissions } from "./common/mod.ts";
import type { Contents } from "./contents.ts";
import { type HtmlFacts, scanHtml } from "./html/mod.ts";
import { type IntentModel, readWording, takeBodyText, type Wording } from "./language/mod.ts";
import {
  findEmails,
  findHeaderLinks,
  findMailtoAddresses,
  findTextLinks,
  type LinkFacts,
  LinkInventory,
} from "./links/mod.ts";
import type { Message } from "./message/mod.ts";
import type { Organisation } from "./policy/mod.ts";
import type { AttachedMessage, Verified } from "./schema.ts";
import { type MailRoute, traceRoute } from "./routing/mod.ts";
import { findResemblances, type Resemblance } from "./vulnerabilities.ts";

const IN_BODY = { en: "Addresses in the body", fr: "Adresses du corps" };

/** What the headers tell, which is known before anything attached is opened. */
export interface HeaderFacts {
  message: Message;
  fromDomain: string | null;
  route: MailRoute;
  auth: AuthenticationFacts;
  organisation: Organisation;
}

/** Everything read from one message, with no judgement yet. */
export interface Facts extends HeaderFacts, Pick<Contents, "pictureLinks"> {
  /** False for headers alone. */
  hasBody: boolean;
  /** One for each HTML body part. */
  pages: HtmlFacts[];
  links: LinkFacts[];
  /** The addresses that the body names, in `mailto:` links too. */
  bodyAddresses: string[];
  wording: Wording;
  attachments: AttachmentFacts[];
  /** The finished analyses of the messages attached to it. */
  attached: AttachedMessage[];
  resemblances: Resemblance[];
  omissions: Omissions;
}

interface FactOptions {
  scope: InspectionScope;
  /** Opens its files, and the pictures of its HTML. */
  open(dataImages: string[]): Contents;
  model: IntentModel;
}

export function readHeaderFacts(
  message: Message,
  { organisation, verified, omissions }: { organisation: Organisation; verified?: Verified; omissions: Omissions },
): HeaderFacts {
  const route = traceRoute(message.headers, omissions);
  const auth = readAuthentication(message, {
    route,
    trustedReceivers: organisation.trustedReceivers,
    omissions,
    verified,
  });
  return { message, fromDomain: domainOf(message.from.address), route, auth, organisation };
}

export function gatherFacts(head: HeaderFacts, { scope, open, model }: FactOptions): Facts {
  const { message, fromDomain } = head, { omissions } = scope;
  // The message's own links and words come first, so that what it holds cannot spend their share.
  const inventory = new LinkInventory(fromDomain, scope);
  const pages = message.htmls.map((html) => {
    const page = scanHtml(html, scope.budget);
    inventory.add(page.links);
    return page;
  });
  for (const text of message.texts) {
    inventory.add(findTextLinks(text, { room: inventory.room, wasHtml: message.isRebuilt }));
  }
  inventory.add(findHeaderLinks(message.headers));
  const html = pages.map(({ text }) => text).join("\n"), plain = message.texts.join("\n");
  const bodyText = takeBodyText({ subject: message.subject, html, plain }, scope.budget);
  const { attachments, attached, pictureLinks } = open(pages.flatMap((page) => page.dataImages));
  inventory.add(pictureLinks);
  for (const attachment of attachments) inventory.add(attachment.links);
  const links = inventory.list();
  const named = [...findMailtoAddresses(inventory.mentions, omissions), ...findEmails(`${plain}\n${html}`, omissions)];
  const bodyAddresses = firstAddresses(named, { what: IN_BODY, omissions });
  const wording = readWording(bodyText, { documents: attachments.flatMap(({ text }) => text || []), model });
  const resemblances = findResemblances({ links, attachments });
  const hasBody = message.files.length > 0 || [...message.texts, ...message.htmls].some((part) => /\S/.test(part));
  return {
    ...head,
    hasBody,
    pages,
    links,
    bodyAddresses,
    wording,
    attachments,
    attached,
    pictureLinks,
    resemblances,
    omissions,
  };
}
