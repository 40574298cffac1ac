import { Option } from "commander";
import { readMoment } from "../values.ts";

/** The Date header will not do: a sender could use it to stay out of sight. */
export const NO_ARRIVAL_TIME = "--since needs the time of arrival, which only IMAP and a Maildir record.";

/** Its value is the `since` of `findMail`. */
export function sinceOption(): Option {
  return new Option("--since <when>", "only what IMAP or a Maildir received since then: 7d, 12h or 2030-01-31")
    .argParser((text) => readMoment(text, "past"));
}
