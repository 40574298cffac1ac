import { type Answer, keyOf, type Question, RECORD_TYPES } from "./types.ts";

const MAX_NAME_LENGTH = 253;
const LABEL = /^[ -~]{1,63}$/;

/** Gives mailauth the answers gathered so far, and notes the questions that are still open. */
export class KnownAnswers {
  #answers: ReadonlyMap<string, Answer>;
  readonly open = new Map<string, Question>();

  constructor(answers: ReadonlyMap<string, Answer>) {
    this.#answers = answers;
  }

  /** Behaves as `resolve` of `node:dns`. */
  readonly resolve = (asked: string, askedType: string): Promise<string[]> => {
    const name = asked.toLowerCase().replace(/\.$/, "");
    const type = RECORD_TYPES.find((known) => known === askedType);
    if (!type) return failure("ENODATA");
    if (name.length > MAX_NAME_LENGTH || !name.split(".").every((label) => LABEL.test(label))) {
      return failure("ENOTFOUND");
    }
    const key = keyOf({ name, type });
    const answer = this.#answers.get(key);
    if (!answer) {
      this.open.set(key, { name, type });
      return failure("not asked yet");
    }
    if ("trouble" in answer) return failure(answer.trouble);
    if (!answer.records.length) return failure(answer.nameExists ? "ENODATA" : "ENOTFOUND");
    return Promise.resolve(answer.records as string[]);
  };

  /** Why the TXT record of a name could not be read, if DNS is to blame. */
  troubleWith(name: string): string | null {
    const answer = this.#answers.get(keyOf({ name: name.toLowerCase(), type: "TXT" }));
    return answer && "trouble" in answer ? answer.trouble : null;
  }
}

/** mailauth shows the code in some results and the message in others. */
function failure(code: string): Promise<never> {
  return Promise.reject(Object.assign(new Error(code), { code }));
}
