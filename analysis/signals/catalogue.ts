import type { Context } from "./context/mod.ts";
import type { Rule } from "./rule.ts";
import { ADDRESS_RULES } from "./rules/addresses.ts";
import { AUTHENTICATION_RULES } from "./rules/authentication.ts";
import { BODY_RULES } from "./rules/body.ts";
import { CARRIED_LINK_RULES } from "./rules/carried_links.ts";
import { CONTEXT_RULES } from "./rules/context.ts";
import { FILE_CONTENT_RULES } from "./rules/file_contents.ts";
import { FILE_NAME_RULES } from "./rules/file_names.ts";
import { FRAUD_RULES } from "./rules/frauds.ts";
import { LINK_ROUTE_RULES } from "./rules/link_routes.ts";
import { LINK_RULES } from "./rules/links.ts";
import { LURE_RULES } from "./rules/lures.ts";
import { SCAM_RULES } from "./rules/scams.ts";
import { SENDER_NAME_RULES } from "./rules/sender_names.ts";
import { TRANSPORT_RULES } from "./rules/transport.ts";

interface Section {
  rules: readonly Rule[];
  /** What a message must have for any of these rules to fire. It spares the others the asking. */
  needs?(context: Context): boolean;
}

/** Among equals of one group, the earlier is retained. */
export const RULE_SECTIONS: readonly Section[] = [
  { rules: SCAM_RULES },
  { rules: FRAUD_RULES },
  { rules: LURE_RULES },
  { rules: LINK_RULES, needs: ({ links }) => links.length > 0 },
  { rules: LINK_ROUTE_RULES },
  { rules: SENDER_NAME_RULES },
  { rules: ADDRESS_RULES },
  { rules: BODY_RULES },
  { rules: FILE_NAME_RULES, needs: ({ attachments }) => attachments.length > 0 },
  { rules: FILE_CONTENT_RULES, needs: ({ attachments, resemblances }) => attachments.length + resemblances.length > 0 },
  { rules: CARRIED_LINK_RULES, needs: ({ links }) => links.length > 0 },
  { rules: AUTHENTICATION_RULES },
  { rules: TRANSPORT_RULES },
  { rules: CONTEXT_RULES },
];

/** Every signal. */
export const CATALOGUE: readonly Rule[] = RULE_SECTIONS.flatMap(({ rules }) => rules);
