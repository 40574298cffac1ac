import type { Rule } from "./rule.ts";
import { AUTHENTICATION_RULES } from "./rules/authentication.ts";
import { CONTEXT_RULES } from "./rules/context.ts";
import { FILE_NAME_RULES } from "./rules/file_names.ts";
import { LINK_RULES } from "./rules/links.ts";
import { SENDER_RULES } from "./rules/sender.ts";

/** Every signal. Among equals of one group, the earlier is retained. */
export const CATALOGUE: readonly Rule[] = [
  ...LINK_RULES,
  ...SENDER_RULES,
  ...FILE_NAME_RULES,
  ...AUTHENTICATION_RULES,
  ...CONTEXT_RULES,
];
