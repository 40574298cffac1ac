import { Option } from "commander";
import { readMoment } from "../values.ts";

/** Its value is the `since` of `findMail`. */
export function sinceOption(): Option {
  return new Option("--since <when>", "only mail that an IMAP folder received since then, such as 7d or 2030-01-31")
    .argParser((text) => readMoment(text, "past"));
}
