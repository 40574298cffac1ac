import type { Rule } from "../rule.ts";
import { ADDRESSES } from "./addresses.ts";
import { AUTHENTICATION } from "./authentication.ts";
import { BODY } from "./body.ts";
import { CARRIED_LINKS } from "./carried_links.ts";
import { CIRCUMSTANCES } from "./circumstances.ts";
import { FILE_CONTENTS } from "./file_contents.ts";
import { FILE_NAMES } from "./file_names.ts";
import { FRAUDS } from "./frauds.ts";
import { LINK_DISGUISES } from "./link_disguises.ts";
import { LINK_ROUTES } from "./link_routes.ts";
import { LURES } from "./lures.ts";
import { SCAMS } from "./scams.ts";
import { SENDER_NAMES } from "./sender_names.ts";
import { TEAM, VIP_IMPERSONATION } from "./team.ts";
import { TRANSPORT } from "./transport.ts";

/** The rules about wording, names and links, which a policy's `allow` waives. */
export const WAIVABLE: ReadonlySet<Rule> = new Set([
  VIP_IMPERSONATION,
  ...SCAMS,
  ...FRAUDS,
  ...LURES,
  ...LINK_DISGUISES,
  ...LINK_ROUTES,
  ...CARRIED_LINKS,
  ...SENDER_NAMES,
  ...ADDRESSES,
  ...BODY,
]);

/** Every signal. Among equals that describe one fact, the earlier is paid. */
export const RULES: readonly Rule[] = [
  ...TEAM,
  ...WAIVABLE,
  ...FILE_NAMES,
  ...FILE_CONTENTS,
  ...AUTHENTICATION,
  ...TRANSPORT,
  ...CIRCUMSTANCES,
];
