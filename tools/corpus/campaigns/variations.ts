/** Copies of a lure as a campaign would send them, and as staff would report them. */
import { Buffer } from "node:buffer";
import libmime from "libmime";
import { Budget, domainOf, Omissions } from "../../../analysis/common/mod.ts";
import { type Message, parseMessage } from "../../../analysis/message/mod.ts";
import { FREE_MAIL } from "../../../analysis/policy/mod.ts";
import { filePart, multipart, textPart } from "../forwards/mime.ts";
import { attach, CLIENTS, FORMATS, forward, LANGUAGES } from "../forwards/mod.ts";
import type { Dice } from "./dice.ts";
import { changeAmounts, changeGreeting, changeTokens, type Edit, passGateway, replaceWords } from "./edits.ts";

const FIRST_NAMES = ["Ingrid", "Tomasz", "Amara", "Benoit", "Yuki", "Rosalind", "Mateo", "Femke"];
const LAST_NAMES = ["Achterberg", "Nwosu", "Villaret", "Kowal", "Brandvold", "Esposti"];
const MAILBOXES = ["gmail.com", "outlook.com", "yahoo.com", "gmx.net", "proton.me"];
const REBUILT_FIELD = /^(?:content-|mime-version$|subject$|to$)/i;

export const WAYS = ["direct", "attached", "inline", "inline", "inline", "direct"] as const;

export interface Variation {
  bytes: Uint8Array;
  way: string;
  /** What differs from the original, as read back from the copy. */
  changes: string[];
}

function parse(bytes: Uint8Array): Message {
  return parseMessage(bytes, { budget: new Budget(), omissions: new Omissions() });
}

function rebuild(
  original: Message,
  { to, header, subject, body }: { to: string; header: Edit; subject: Edit; body: Edit[] },
) {
  const edited = (text: string, isHtml: boolean) => body.reduce((text, edit) => edit(text, isHtml), text);
  const parts = [
    ...original.texts.map((text) => textPart("plain", edited(text.replaceAll("\r", ""), false))),
    ...original.htmls.map((html) => textPart("html", edited(html.replaceAll("\r", ""), true))),
  ];
  const fields = original.headers.fields.filter(({ name }) => !REBUILT_FIELD.test(name))
    .map(({ name, value }) => `${name}: ${header(value, false)}`);
  fields.push(`To: ${to}`, `Subject: ${libmime.encodeWords(subject(original.subject, false), "Q", 52)}`);
  const entity = multipart("mixed", [multipart("alternative", parts), ...original.files.map(filePart)]);
  return Buffer.concat([Buffer.from(`${fields.join("\r\n")}\r\nMIME-Version: 1.0\r\n`), Buffer.from(entity, "latin1")]);
}

function otherDomain(domain: string, dice: Dice): string {
  if (FREE_MAIL.has(domain)) return dice.pick(MAILBOXES.filter((other) => other !== domain));
  return `${dice.letters(8)}.${dice.pick(["com", "net", "org"])}`;
}

function vary(original: Message, dice: Dice): Omit<Variation, "way"> {
  const first = dice.pick(FIRST_NAMES), last = dice.pick(LAST_NAMES), [old] = original.to;
  const address = `${first}.${last}@${domainOf(old?.address) ?? "firm.example"}`.toLowerCase();
  const [oldFirst, ...oldLast] = old?.name?.split(" ") ?? [], sender = original.from.address ?? "";
  const recipient = replaceWords([[old?.address, address], [oldFirst, first], [oldLast.join(" "), last]]);
  const domain = domainOf(sender) ?? "", fresh = otherDomain(domain, dice);
  // A forger of the recipient's own domain takes another one without taking the recipient along.
  const moved = replaceWords([
    domain === domainOf(address) ? [sender, sender.replace(domain, fresh)] : [domain, fresh],
  ]);
  const edits = {
    greeting: changeGreeting(first, dice),
    token: changeTokens(dice),
    amount: changeAmounts(dice),
    ...dice.below(3) === 0 && { gateway: passGateway(dice) },
  };
  const bytes = rebuild(original, {
    to: `${first} ${last} <${address}>`,
    header: (value) => recipient(moved(value, false), false),
    subject: (text) => (edits.gateway ? "[EXTERNAL] " : "") + edits.amount(recipient(text, false), false),
    body: [recipient, ...Object.values(edits)],
  });
  const copy = parse(bytes),
    changes = Object.entries(edits).filter(([, edit]) =>
      original.texts.some((text) => edit(text, false) !== text) ||
      original.htmls.some((html) => edit(html, true) !== html)
    ).map(([name]) => name);
  if (copy.to[0]?.address !== old?.address) changes.push("recipient");
  if (domainOf(copy.from.address) !== domain) changes.push("sender domain");
  return { bytes, changes };
}

export function variationsOf(lure: Uint8Array, dice: Dice): Variation[] {
  const original = parse(lure);
  return WAYS.map((way) => {
    const { bytes, changes } = vary(original, dice);
    if (way === "direct") return { bytes, changes, way };
    const options = { client: dice.pick(CLIENTS), lang: dice.pick(LANGUAGES), format: dice.pick(FORMATS) };
    if (way === "attached") return { bytes: attach(bytes, options), changes, way };
    return { bytes: forward(bytes, options), changes, way: `${options.client} ${options.lang} ${options.format}` };
  });
}
