import { truncate } from "../common/mod.ts";
import { domainIn } from "../authentication/mod.ts";
import type { VerifiedCheck } from "../schema.ts";

const MAX_REASON_LENGTH = 300;

export function check(
  result: string,
  { reason, domain }: { reason: string; domain?: string | null },
): VerifiedCheck {
  return {
    result: result as VerifiedCheck["result"],
    reason: truncate(reason, MAX_REASON_LENGTH).replace(/[\p{Cc}\p{Cf}]/gu, " "),
    domain: domainIn(domain),
  };
}

/** For an exception. Its message is left out, since it may quote the mail at any length. */
export function unfinished(error: unknown): VerifiedCheck {
  return check("temperror", {
    reason: `the check could not finish (${error instanceof Error ? error.name : "error"})`,
  });
}
