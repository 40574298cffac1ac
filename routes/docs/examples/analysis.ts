import type { Example } from "../../route.ts";
import answer from "./analysis.json" with { type: "json" };

const MESSAGE = `From: Help desk <help@mailbox-renewal.example>
To: ann@orvelle.example
Date: Thu, 1 Oct 2026 11:58:00 +0000
Message-ID: <77@mailbox-renewal.example>
Subject: Your mailbox is full

Confirm your password today: http://203.0.113.7/login
`;

/** `analysis.json` is a recorded answer to this message. */
export const ANALYSIS_EXAMPLE: Example = {
  query: { lang: "en" },
  body: { mediaType: "message/rfc822", value: MESSAGE },
  answer,
};

const SIGNAL = {
  id: "link_shortener",
  label: "A shortener hides where a link leads",
  description: "A link on a shortener that anyone can use; worse with a lure. Spares a brand's own short domain.",
  points: [5, 25, 10],
  severity: "warning",
  group: "hosting",
  attack: ["T1566.002"],
};

export const SIGNALS_EXAMPLE: Example = { query: { lang: "en" }, answer: { object: "list", data: [SIGNAL] } };
