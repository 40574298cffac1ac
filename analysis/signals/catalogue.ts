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

/** Every signal. Among equals of one group, the earlier is retained. */
export const CATALOGUE: readonly Rule[] = [
  ...SCAM_RULES,
  ...FRAUD_RULES,
  ...LURE_RULES,
  ...LINK_RULES,
  ...LINK_ROUTE_RULES,
  ...SENDER_NAME_RULES,
  ...ADDRESS_RULES,
  ...BODY_RULES,
  ...FILE_NAME_RULES,
  ...FILE_CONTENT_RULES,
  ...CARRIED_LINK_RULES,
  ...AUTHENTICATION_RULES,
  ...TRANSPORT_RULES,
  ...CONTEXT_RULES,
];
