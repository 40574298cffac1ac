import { compileCondition, Trial } from "../../../analysis/conditions/mod.ts";
import { analyse } from "../../support/analyse.ts";

const ANALYSIS = analyse(
  [
    "From: billing@ferrolux.example",
    "To: Accounts <ap@norvane.example>",
    "Date: Tue, 3 Mar 2026 22:15:00 +0000",
    "Subject: Invoice 42",
    "Content-Type: multipart/mixed; boundary=b",
    "",
    "--b",
    "",
    "See https://pay.ferrolux.example/42",
    "--b",
    "Content-Disposition: attachment; filename=note.txt",
    "",
    "12345",
    "--b--",
  ].join("\r\n"),
);

export const INPUT = {
  ...ANALYSIS,
  intents: [{ intent: "payment", confidence: 1, quote: "", source: "body" }],
  headers: () => [{ name: "X-Mailer", value: "Quill" }],
  text: () => "Please send a Wire  transfer today.",
  observations: { has: (id) => id === "sender_colleague", list: () => ["sender_colleague"] },
};

/** "holds", "fails", or the reason for an error. */
export function outcomeOf(when, changes = {}, trial = new Trial({ ...INPUT, ...changes })) {
  const outcome = trial.try(compileCondition(when));
  return outcome.reason?.en ?? outcome.kind;
}
