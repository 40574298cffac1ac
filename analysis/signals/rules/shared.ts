import type { Address } from "../../schema.ts";
import type { Action, Context } from "../context/mod.ts";
import type { Hit } from "../rule.ts";

export function mailboxOf({ name, address }: Address): string {
  return name ? `${name} <${address ?? ""}>` : address ?? "";
}

/** A lure's own words, and where it leads. */
export function lureEvidence(quote: string, targets: readonly Action[]): string {
  const hosts = [...new Set(targets.map(({ host }) => host))].slice(0, 3);
  return `« ${quote} »${hosts.length ? ` → ${hosts.join(", ")}` : ""}`;
}

export function quoted(quote: string): string {
  return lureEvidence(quote, []);
}

export function isVouched({ sender }: Context): boolean {
  return sender.brands.length > 0 || sender.isPlatform;
}

/** Look-alike letters are never an accident. Weaker likenesses happen honestly, so they weigh only beside a lure. */
export function weighImitation(context: Context, host: string): Hit<"weak" | "notable" | "strong" | "decisive"> | null {
  const found = host ? context.imitation(host) : null;
  if (!found) return null;
  const { likeness, of } = found;
  const evidence = `${host} ≈ ${of.name}`;
  if (likeness === "homoglyph") return { weight: "decisive", evidence };
  const { hasLure, sender, lures } = context;
  const isAsking = hasLure || !!(lures.payment_change ?? lures.gift_card) ||
    (likeness !== "other_suffix" &&
      !!(lures.credentials ?? lures.payment_request ?? lures.availability ?? lures.secrecy));
  if (likeness === "confusable" || (isAsking && !sender.brands.length)) return { weight: "strong", evidence };
  if (of.isCommonWord || likeness === "other_suffix") return null;
  return { weight: likeness === "misspelt" ? "notable" : "weak", evidence };
}
