/** What copies of one text have in common. The less a text says, the more must agree besides. */
import type { Scene } from "../../observe/mod.ts";
import type { ListedIntent } from "../../schema.ts";
import { BANDS, bandsOf } from "./bands.ts";
import { readSentences, readTitle } from "./sentences.ts";

/** With fewer words, or one sentence, a text may be a stock phrase. */
const MIN_TELLING_WORDS = 12;
const MAX_RECIPIENTS = 3;

export interface TextKeys {
  /** Bands of the whole opening. Empty when there is no text. */
  whole: string[];
  /** The request with each neighbour, which outlast a banner or a footer that no cue finds. */
  around: string[];
  /** The words of the subject. */
  subject: string;
}

function subjectOf({ message }: Scene): string {
  const names = message.to.slice(0, MAX_RECIPIENTS).flatMap(({ name, address }) =>
    readTitle(`${name ?? ""} ${address?.split("@")[0].replace(/[._\d]/g, " ") ?? ""}`)
  );
  // "Payroll" in a subject is no name, though the mailbox be called so: only a name that opens or ends it is left out.
  const words = readTitle(message.subject);
  while (words.length > 1 && names.includes(words[0])) words.shift();
  while (words.length > 1 && names.includes(words.at(-1)!)) words.pop();
  return words.join(" ");
}

export function readTextKeys(scene: Scene, intents: readonly ListedIntent[]): TextKeys {
  const sentences = readSentences(scene.wording.own), subject = subjectOf(scene);
  if (!sentences.length) return { whole: [], around: [], subject };
  const bands = sentences.map(bandsOf), intent = intents.find(({ source }) => source === "body")?.intent;
  const asked = intent ? readSentences(scene.wording.readings[intent]!.quote).map(bandsOf) : [];
  const at = bands.findIndex((own) => asked.some((other) => other.some((band, index) => band === own[index])));
  const isThin = sentences.length < 2 || sentences.reduce((sum, { length }) => sum + length, 0) < MIN_TELLING_WORDS;
  // A text that asks nothing may be all boilerplate.
  const context = isThin ? `${subject}|${scene.sender.nameWords.join(" ")}` : at < 0 ? subject : "";
  const bandIn = (context: string, band: number) => `${context}|${bands.map((own) => own[band])}`;
  const whole = Array.from({ length: BANDS }, (_, band) => bandIn(context, band));
  const pairs = at < 0 || isThin ? [] : [at - 1, at].filter((first) => bands[first] && bands[first + 1]);
  const around = subject ? pairs.map((first) => `${subject}|${bands[first][0]}+${bands[first + 1][0]}`) : [];
  // A faint request is read in one copy and missed in the next.
  if (pairs.length) around.push(bandIn(subject, 0));
  return { whole, around, subject };
}
