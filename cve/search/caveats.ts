/** What keeps a short answer from meaning "not affected". */
import type { Localized } from "../../lang.ts";
import type { KevEntry } from "../record/types.ts";
import type { CveQuery, Plan } from "./query.ts";

export function caveatsOf(
  query: CveQuery,
  { plan, kev }: { plan: Plan; kev: ReadonlyMap<number, KevEntry> },
): Localized[] {
  const caveats = plan.unknownNames.map((name) => ({
    en: `No record lists "${name}" as affected. It may go by another name: this does not mean that it is safe.`,
    fr: `Aucune fiche ne cite « ${name} » comme affecté. Son nom peut être différent : cela ne le rend pas sûr.`,
  }));
  if (plan.lacksRanges) {
    caveats.push({
      en: "Some records have no version ranges until the sync reads them again, so some may be missing.",
      fr: "Certaines fiches n'ont pas de plages de versions avant leur resynchronisation : il peut en manquer.",
    });
  }
  if (query.kevAddedSince !== undefined && kev.values().some(({ dateAdded }) => dateAdded === undefined)) {
    caveats.push({
      en: "The stored KEV entries have no dates until the next sync, so some may be missing.",
      fr: "Les entrées KEV n'ont pas de date avant la prochaine synchronisation : il peut en manquer.",
    });
  }
  return caveats;
}
