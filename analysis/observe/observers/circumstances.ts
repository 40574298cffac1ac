/** How the message was made and carried, and what was left unread. */
import { collapseSpace, domainOf, isAligned } from "../../common/mod.ts";
import { byOperator, bySender, quoted } from "../observation.ts";

const SIMULATION_HEADER = /^x-(?:phish(?!ing-(?:score|verdict))|threatsim|gophish|knowbe4|hoxhunt)/;

export const CIRCUMSTANCES = {
  content_left_out: byOperator(({ omissions }) => omissions.list.map(({ what }) => what)),
  content_padded: byOperator(({ omissions }) => omissions.list.map(({ what, excessive }) => excessive && what)),
  text_in_other_language: bySender(({ wording }) => [
    wording.isInOtherLanguage && quoted(collapseSpace(wording.own.slice(0, 150))),
  ]),
  message_attached: bySender(({ attached }) =>
    attached.toSorted((a, b) => b.verdict.score - a.verdict.score)
      .map(({ message, verdict }) => `${verdict.score}/100 ${message.from.address ?? ""} ${quoted(message.subject)}`)
  ),
  /** It forwards a message as text, or is that message. */
  forwarded_inline: bySender(({ attached, message }) => [
    message.isRebuilt && quoted(message.subject),
    ...attached.map(({ origin, message }) => origin === "inline" && quoted(message.subject)),
  ]),
  quotes_headers: bySender(({ wording }) => [wording.hasQuotedHeaders && (wording.quotedFrom[0] ?? "From:")]),
  through_list: bySender(({ delivery }) => [delivery.list]),
  through_forwarder: bySender(({ delivery, auth: { earlierPass: pass } }) => [
    delivery.forwardedBy,
    pass && { en: `${pass.by} saw the sender authenticated`, fr: `${pass.by} a vu l'expéditeur authentifié` },
  ]),
  /** It reached its reader through a forward or a tenant's mailing alias, as a resent notice of a platform does. */
  through_alias: bySender(({ delivery, message }) => [
    delivery.forwardedBy,
    ...message.to.map(({ address }) => /\.onmicrosoft\.com$/i.test(address ?? "") && `To: ${address}`),
  ]),
  through_gateway: bySender(({ links }) =>
    links.flatMap(({ chain, opaque }) => [...chain, opaque].map((step) => step?.kind === "gateway" && step.name))
  ),
  says_simulation: bySender(({ message }) =>
    message.headers.fields.filter(({ key }) => SIMULATION_HEADER.test(key)).map(({ name }) => name)
  ),
  bounces_elsewhere: bySender(({ message: { returnPath }, fromDomain }) => [
    !!domainOf(returnPath) && !isAligned(domainOf(returnPath), fromDomain) && returnPath,
  ]),
  structure_ambiguous: bySender(({ message }) => message.conflictingHeaders.map((key) => `${key} × 2`)),
  /** By a web server's script, and not authenticated. */
  sent_by_script: bySender(({ message: { headers }, auth }) =>
    ["x-php-originating-script", "x-php-script"].flatMap((key) => headers.all(key))
      .map(({ name, value }) => !auth.authenticated && `${name}: ${value}`)
  ),
};
