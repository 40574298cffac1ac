import type { CveSummaryFacts } from "../record/types.ts";
import type { Cve } from "./schemas.ts";

/** The actions that CISA's catalogue repeats, and our translations. */
const KEV_ACTIONS: readonly (readonly [en: string, fr: string])[] = [
  ["Apply updates per vendor instructions.", "Appliquez les mises à jour selon les instructions de l'éditeur."],
  [
    "Apply mitigations per vendor instructions, follow applicable BOD 22-01 guidance for cloud services, or discontinue use of the product if mitigations are unavailable.",
    "Appliquez les mesures d'atténuation de l'éditeur, suivez les consignes applicables de la directive BOD 22-01 pour les services cloud, ou cessez d'utiliser le produit si aucune mesure n'est disponible.",
  ],
  [
    "Apply mitigations per vendor instructions or discontinue use of the product if mitigations are unavailable.",
    "Appliquez les mesures d'atténuation de l'éditeur, ou cessez d'utiliser le produit si aucune mesure n'est disponible.",
  ],
  [
    "Apply mitigations in accordance with vendor instructions, ensuring compliance with CISA's BOD 26-04 Prioritizing Security Updates Based on Risk (see URL in Notes) guidance and CISA's Forensics Triage Requirements (see URL in Notes). Follow applicable BOD 26-04 guidance for cloud services or discontinue use of the product if mitigations are unavailable. Stakeholders are responsible for evaluating each asset's internet exposure and ensuring adherence to BOD 26-04 patching guidelines.",
    "Appliquez les mesures d'atténuation de l'éditeur, dans le respect de la directive BOD 26-04 de la CISA (priorité des mises à jour selon le risque) et de ses exigences de triage forensique. Suivez les consignes applicables de cette directive pour les services cloud, ou cessez d'utiliser le produit si aucune mesure n'est disponible. Il vous revient d'évaluer l'exposition de chaque actif à Internet et de respecter les règles de correction de la directive.",
  ],
  [
    "The impacted product is end-of-life and should be disconnected if still in use.",
    "Le produit concerné est en fin de vie et doit être déconnecté s'il est encore utilisé.",
  ],
  [
    "The impacted products are end-of-life and should be disconnected if still in use.",
    "Les produits concernés sont en fin de vie et doivent être déconnectés s'ils sont encore utilisés.",
  ],
  [
    "Apply updates per vendor instructions or discontinue use of the product if updates are unavailable.",
    "Appliquez les mises à jour de l'éditeur, ou cessez d'utiliser le produit si aucune n'est disponible.",
  ],
  [
    "Apply remediations or mitigations per vendor instructions or discontinue use of the product if remediation or mitigations are unavailable.",
    "Appliquez les correctifs ou les mesures d'atténuation de l'éditeur, ou cessez d'utiliser le produit s'il n'en existe pas.",
  ],
  [
    "The impacted product is end-of-life (EoL) and/or end-of-service (EoS). Users should discontinue utilization of the product.",
    "Le produit concerné est en fin de vie ou en fin de support. Cessez de l'utiliser.",
  ],
  [
    "The impacted product could be end-of-life (EoL) and/or end-of-service (EoS). Users should discontinue product utilization if a current mitigation is unavailable.",
    "Le produit concerné est peut-être en fin de vie ou en fin de support. Cessez de l'utiliser si aucune mesure d'atténuation à jour n'est disponible.",
  ],
];

const FRENCH_ACTIONS = new Map(KEV_ACTIONS.map(([en, fr]) => [wordsOf(en), fr]));

const MORE_IN_ENGLISH = "D'autres consignes n'existent qu'en anglais : consultez mitigation.en.";
const ONLY_IN_ENGLISH = "Les consignes n'existent qu'en anglais : consultez mitigation.en.";

/** The record's own advice, then the action that CISA requires. The French says when some of it is in English only. */
export function presentMitigation({ mitigation, kev }: Pick<CveSummaryFacts, "mitigation" | "kev">): Cve["mitigation"] {
  const action = kev?.requiredAction;
  const frenchAction = action && FRENCH_ACTIONS.get(wordsOf(action));
  const french = paragraphs(mitigation.fr, frenchAction);
  const hasMore = (mitigation.en && mitigation.en !== action && !mitigation.fr) || (action && !frenchAction);
  return {
    en: paragraphs(mitigation.en, action),
    fr: hasMore ? paragraphs(french, french ? MORE_IN_ENGLISH : ONLY_IN_ENGLISH) : french,
  };
}

function paragraphs(...texts: (string | null | undefined)[]): string | null {
  return [...new Set(texts.filter(Boolean))].join("\n\n") || null;
}

/** The catalogue's copies of a text differ in quotes, spaces and full stops. */
function wordsOf(text: string): string {
  return text.toLowerCase().replace(/\W/g, "");
}
