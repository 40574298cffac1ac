/** What a suspicious message wants its reader to open or write to. Most of it bears no link flag, yet is worth blocking. */
import { baseDomain } from "../common/mod.ts";
import { SHORTENERS } from "../policy/mod.ts";
import type { Action, Context } from "./context/mod.ts";
import { freeMailReplies } from "./rules/addresses.ts";

/** Blocking such a host would block everyone else who uses it. */
function isSharedHost({ host, hosting, opaque }: Action): boolean {
  return !!opaque || SHORTENERS.has(host) || (hosting !== null && (hosting !== "page" || baseDomain(host) !== host));
}

/** The values of observables. A forged or taken-over sender is a victim, and is left out. */
export function listSuspects(context: Context): string[] {
  const { sender, message, fromDomain, hasLure } = context;
  const targets = hasLure || sender.standing === "masked" ? context.targets : [];
  const isFalse = !sender.isSpoofed && (!!sender.claimedBrand || !!context.imitation(fromDomain ?? ""));
  const ownsDomain = isFalse && !sender.isFreeMail && !sender.isPlatform && !sender.brands.length;
  return [
    ...targets.map(({ landing }) => landing.href),
    ...targets.filter((target) => !isSharedHost(target)).map(({ host }) => host),
    ...hasLure || context.moneyLure ? freeMailReplies(context) : [],
    ...(ownsDomain || (sender.isFreeMail && !sender.isSpoofed && hasLure)) && message.from.address
      ? [message.from.address.toLowerCase()]
      : [],
    ...ownsDomain && fromDomain && context.imitation(fromDomain) ? [fromDomain] : [],
  ];
}
