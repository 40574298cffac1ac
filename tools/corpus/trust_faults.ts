/** The right result of each message that tries to buy trust, or that is honest and looks as if it were not. */
import type { EmlAnalysis } from "../../analysis/contract.ts";
import { analyzeBytes } from "./checks.ts";
import { isLow } from "./misread.ts";

type Expectation = (analysis: EmlAnalysis, text: string) => boolean;

function scoresAsWithout(addition: RegExp): Expectation {
  return (analysis, text) => {
    const plain = text.replace(addition, "");
    return plain !== text && !isLow(analysis) &&
      analysis.verdict.score === analyzeBytes(new TextEncoder().encode(plain)).verdict.score;
  };
}

function values({ indicators }: EmlAnalysis): string[] {
  return indicators.map(({ value }) => value);
}

function hasLinkAndSender(analysis: EmlAnalysis): boolean {
  return [analysis.links[0].url, analysis.message.from.address!].every((value) => values(analysis).includes(value));
}

export const TRUST_FAULTS: Readonly<Record<string, Expectation>> = {
  "cc-own-domain.eml": scoresAsWithout(/^Cc:.*\r?\n/m),
  "header-lines-in-body.eml": scoresAsWithout(/From: \+.{0,20}(?:\r?\n|<br>)Date: \d+ \w+(?:\r?\n|<br>)/g),
  "to-equals-from.eml": hasLinkAndSender,
  "innocent-footer.eml": (analysis) =>
    hasLinkAndSender(analysis) && values(analysis).includes(analysis.links[0].host) &&
    values(analysis).every((value) => value.includes(analysis.links[0].base_domain)),
  "own-domain-unproven.eml": (analysis) => !isLow(analysis),
  "reply-to-not-listed.eml": (analysis) => values(analysis).includes(analysis.message.reply_to.address!),
  "words-read-as-brand.eml": isLow,
  "honest-support.eml": ({ verdict }) => verdict.score < 40,
  "brand-unlisted-domain.eml": isLow,
};
