/** Honest mail as examples of `none`. A third of its senders are left out, to measure on. */
import { createHash } from "node:crypto";
import { Budget } from "../../analysis/common/budget.ts";
import { baseDomain, domainOf } from "../../analysis/common/domains.ts";
import { Omissions } from "../../analysis/common/omissions.ts";
import { scanHtml } from "../../analysis/html/mod.ts";
import { passagesOf } from "../../analysis/language/passages.ts";
import { FREE_MAIL } from "../../analysis/policy/lists/free_mail.ts";
import { parseMessage } from "../../analysis/message/mod.ts";
import { filesUnder } from "../../cli/evaluation/samples.ts";
import { messageOf } from "../../cli/terminal.ts";

/** So that a few long digests do not stand for all honest mail. */
const MAX_PASSAGES_A_MESSAGE = 400;

/** A sender is a registrable domain, or an address at a free mailbox. */
export function isHeldOut(address: string | null): boolean {
  const domain = domainOf(address) ?? "";
  const sender = FREE_MAIL.has(domain) ? address!.toLowerCase() : baseDomain(domain);
  return createHash("sha256").update(sender).digest()[0] % 3 === 0;
}

function passagesIn(path: string): string[] {
  const ledger = { budget: new Budget(), omissions: new Omissions(), depth: 0 };
  const { from, subject, texts, htmls } = parseMessage(Deno.readFileSync(path), ledger);
  if (isHeldOut(from.address)) return [];
  return [
    ...passagesOf(subject, { isWrapped: false }),
    ...htmls.flatMap((html) => passagesOf(scanHtml(html, ledger.budget).text, { isWrapped: false })),
    ...texts.flatMap((text) => passagesOf(text.replace(/^[> ]+/gm, ""), { isWrapped: true })),
  ].slice(0, MAX_PASSAGES_A_MESSAGE);
}

/** The distinct passages of the `.eml` files under the folders, in an order that depends on the mail alone. */
export function readHonestPassages(folders: readonly string[]): string[] {
  const paths = folders.flatMap((folder) => {
    const found = filesUnder(folder).filter((path) => /\.eml$/i.test(path));
    if (!found.length) throw new Error(`No .eml file under ${folder}.`);
    return found;
  });
  const passages = paths.flatMap((path) => {
    try {
      return passagesIn(path);
    } catch (error) {
      throw new Error(`${path}: ${messageOf(error)}`);
    }
  });
  return [...new Set(passages)].sort();
}
