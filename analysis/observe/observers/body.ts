/** What the HTML does, and what the text hides. */
import { isAligned } from "../../common/mod.ts";
import { SURVEY_PROVIDERS } from "../../policy/mod.ts";
import { bySender, quoted } from "../observation.ts";
import { isListed } from "../scene/hosts.ts";
import { mixesScripts } from "../scene/lookalikes.ts";
import type { Scene } from "../scene/scene.ts";
import { linkSuspects } from "./suspects.ts";

const MAX_HEADING_LENGTH = 300;
const MIN_SALTED_WORDS = 3;
/** A preheader is a line or two. */
const MIN_HIDDEN_PROSE = 400;
const MAX_THIN_TEXT = 50;
const MIN_LARGE_IMAGE_WIDTH = 300;

const WORD_GAP = /[^\p{L}\p{M}\p{Cf}]+/u;
const MATHEMATICAL_WORD = /[\u{1d400}-\u{1d7cb}]{3}/u;
const SALTED_WORD =
  /\p{Script=Latin}[\u00ad\u200b-\u200f\u2060-\u2064\ufeff\u034f\u180e\u{e0000}-\u{e007f}]+\p{Script=Latin}/u;

/** None for a text in ASCII, which can disguise no word. */
function foreignWords(text: string): string[] {
  return /[^ -~]/.test(text) ? text.split(WORD_GAP) : [];
}

function headingWords({ message: { from, subject } }: Scene): string[] {
  return foreignWords(`${from.name ?? ""} ${subject.slice(0, MAX_HEADING_LENGTH)}`);
}

function mixedWords(scene: Scene): string[] {
  return headingWords(scene).filter((word) => mixesScripts(word) || MATHEMATICAL_WORD.test(word));
}

function letterCount(text: string): number {
  return text.slice(0, 20_000).replace(/[^\p{L}\p{N}]+/gu, "").length;
}

export const BODY = {
  form_asks_secret: bySender((scene) =>
    scene.pages.flatMap(({ forms }) => forms).map(({ hasPassword, hasCard, action }) =>
      (hasPassword || hasCard) && {
        evidence: `<input ${hasPassword ? "password" : "card"}>${action ? ` → ${action}` : ""}`,
        suspects: scene.actions.filter(({ raw }) => raw === action).flatMap((target) => linkSuspects(target, scene)),
      }
    )
  ),
  form_posts_elsewhere: bySender(({ links, fromDomain, delivery }) =>
    links.map(({ link, landing, landingHost }) =>
      link.flags.includes("form") && !isAligned(landingHost, fromDomain) &&
      (delivery.isUnproven || !isListed(landingHost, SURVEY_PROVIDERS)) && landing.href
    )
  ),
  body_active: bySender(({ pages }) =>
    pages.flatMap(({ active }) => active).map(({ kind, name, url }) =>
      kind !== "handler" && `<${name}> ${url ?? ""}`.trim()
    )
  ),
  heading_mixes_alphabets: bySender(mixedWords),
  heading_disguises_brand: bySender((scene) => mixedWords(scene).filter((word) => scene.team.brands.find(word).length)),
  /** Invisible characters inside a word of the name or subject, or three disguised words in what the text asks. */
  words_salted: bySender((scene) => {
    const asked = Object.values(scene.wording.readings).flatMap(({ quote }) => foreignWords(quote));
    const salted = [...new Set(asked)].filter((word) => SALTED_WORD.test(word) || mixesScripts(word));
    return [
      ...headingWords(scene).filter((word) => SALTED_WORD.test(word)),
      ...salted.length >= MIN_SALTED_WORDS ? salted : [],
    ];
  }),
  hidden_text_splits_words: bySender(({ pages }) =>
    pages.map(({ hiddenSplits, hiddenText }) => hiddenSplits >= 2 && quoted(hiddenText.slice(0, 150)))
  ),
  hidden_text_outweighs: bySender(({ pages }) =>
    pages.map(({ hiddenText, text }) =>
      hiddenText.length > text.length && letterCount(hiddenText) > Math.max(MIN_HIDDEN_PROSE, letterCount(text)) &&
      quoted(hiddenText.slice(0, 150))
    )
  ),
  /** Almost no text, and a large picture linked to a site that is not the sender's and that no list knows. */
  body_is_linked_picture: bySender((scene) =>
    scene.pages.filter(({ text }) => text.length < 4 * MAX_THIN_TEXT && letterCount(text) < MAX_THIN_TEXT)
      .flatMap(({ images }) =>
        images.filter(({ hidden, width }) => !hidden && (width ?? Infinity) >= MIN_LARGE_IMAGE_WIDTH)
      )
      .slice(0, 10).map((image) => {
        const target = scene.actions.find(({ raw, owner }) =>
          raw === image.link && (owner === "stranger" || owner === "open")
        );
        return target && { evidence: target.landing.href, suspects: linkSuspects(target, scene) };
      })
  ),
};
