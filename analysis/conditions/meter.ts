import type { Localized } from "../../lang.ts";
import { MAX_HELD } from "./limits.ts";

/** Why a condition is refused, in one line of English. */
export class Fault extends Error {}

/** Why a condition has no answer for one message. It never quotes the message. No Error, whose trace is costly. */
export class Failure {
  constructor(readonly reason: Localized) {}
}

/** A failure that the other side of `||` cannot make up for. */
export class Exhaustion extends Failure {}

const TOO_SLOW = new Exhaustion({
  en: "it needs too many steps on this message",
  fr: "elle demande trop d'étapes sur ce message",
});
const TOO_LARGE = new Exhaustion({
  en: "it builds too much text or too long a list",
  fr: "elle construit trop de texte ou une liste trop longue",
});

/** What one rule may still spend. Work is paid for before it is done. */
export class Meter {
  steps = 0;
  held = 0;
  room = MAX_HELD;

  reset(steps: number): void {
    this.steps = steps;
    this.held = 0;
    this.room = MAX_HELD;
  }

  spend(steps: number): void {
    if (steps > this.steps) throw TOO_SLOW;
    this.steps -= steps;
  }

  /** Pays for a native pass over so many characters. */
  read(length: number): void {
    this.spend(Math.floor(length / 8) + 1);
  }

  /** Pays for a search. Only the last 250 characters of a needle are indexed, so a longer one can cost the product. */
  search(text: string, needle: string): void {
    this.read(needle.length + text.length * (needle.length > 250 ? needle.length / 16 : 2));
  }

  /** Pays for a new value. */
  hold(size: number): void {
    if ((this.held += size) > this.room) throw TOO_LARGE;
    this.read(size);
  }
}
