import type { Example } from "../../route.ts";

const SENT = { domains: ["orvelle.example"], block: { domains: ["mailbox-renewal.example"] } };
const NONE = { object: "policy", applies: "none", policy: null, source: null, version: null, updated_at: null };
const SOME = { ...NONE, applies: "account", policy: SENT, source: JSON.stringify(SENT) };
/** So that trying an example never costs an account its policy. */
const DRY_RUN = { dry_run: "true" };

export const POLICY_EXAMPLES = {
  get: {
    answer: {
      ...SOME,
      version: "7ab9693d-1874-42c8-a6c6-8ab8f3981ca3",
      updated_at: "2026-10-01T12:00:00.000Z",
      dry_run: false,
    },
  },
  put: { query: DRY_RUN, body: { mediaType: "application/json", value: SENT }, answer: { ...SOME, dry_run: true } },
  delete: { query: DRY_RUN, answer: { ...NONE, dry_run: true } },
  draft: {
    body: { mediaType: "application/json", value: { source: "allow: [alerts.example]", allow: ["weekly.example"] } },
    answer: { object: "policy.draft", source: "allow: [alerts.example, weekly.example]\n" },
  },
  schema: { answer: { $schema: "https://json-schema.org/draft/2020-12/schema", type: "object" } },
} satisfies Record<string, Example>;
