import type { Lang } from "../../lang.ts";
import type { Cvss } from "../record/types.ts";
import type { Cve } from "./schemas.ts";

/** By the vector's letter. Danger runs from 0, the value that helps an attacker least, to 3. */
type Values = Readonly<Record<string, readonly [en: string, fr: string, danger: number]>>;
type Metric = readonly [key: string, en: string, fr: string, values: Values];

const REACH: Values = {
  N: ["Network", "Réseau", 3],
  A: ["Adjacent network", "Réseau adjacent", 2],
  L: ["Local", "Local", 1],
};
const IMPACT: Values = { H: ["High", "Élevé", 3], L: ["Low", "Faible", 1], N: ["None", "Aucun", 0] };
const IMPACT_V2: Values = { C: ["Complete", "Total", 3], P: ["Partial", "Partiel", 1], N: ["None", "Aucun", 0] };

const VECTOR: Metric = ["AV", "Attack vector", "Vecteur d'attaque", { ...REACH, P: ["Physical", "Physique", 0] }];
const COMPLEXITY: Metric = ["AC", "Attack complexity", "Complexité de l'attaque", {
  L: ["Low", "Faible", 3],
  H: ["High", "Élevée", 1],
}];
const PRIVILEGES: Metric = ["PR", "Privileges required", "Privilèges requis", {
  N: ["None", "Aucun", 3],
  L: ["Low", "Faibles", 2],
  H: ["High", "Élevés", 1],
}];

const V2: readonly Metric[] = [
  ["AV", "Access vector", "Vecteur d'accès", REACH],
  ["AC", "Access complexity", "Complexité d'accès", { ...COMPLEXITY[3], M: ["Medium", "Moyenne", 2] }],
  ["Au", "Authentication", "Authentification", {
    N: ["None", "Aucune", 3],
    S: ["Single", "Simple", 2],
    M: ["Multiple", "Multiple", 1],
  }],
  ...impacts(IMPACT_V2),
];

const V3: readonly Metric[] = [
  VECTOR,
  COMPLEXITY,
  PRIVILEGES,
  interaction({ R: ["Required", "Requise", 1] }),
  ["S", "Scope", "Portée", { C: ["Changed", "Modifiée", 3], U: ["Unchanged", "Inchangée", 0] }],
  ...impacts(IMPACT),
];

const V4: readonly Metric[] = [
  VECTOR,
  COMPLEXITY,
  ["AT", "Attack requirements", "Prérequis de l'attaque", { N: ["None", "Aucun", 3], P: ["Present", "Présents", 1] }],
  PRIVILEGES,
  interaction({ P: ["Passive", "Passive", 2], A: ["Active", "Active", 1] }),
  ...impacts(IMPACT, ["V", " (vulnerable system)", " (système vulnérable)"]),
  ...impacts(IMPACT, ["S", " (subsequent systems)", " (systèmes en aval)"]),
];

const BASE_METRICS = { "2.0": V2, "3.0": V3, "3.1": V3, "4.0": V4 };

/** The vector's base metrics in the standard's order. Other keys and unknown values are left out. */
export function presentMetrics(cvss: Cvss | null, lang: Lang): Cve["cvss_metrics"] {
  if (!cvss?.vector) return [];
  const letters = new Map(cvss.vector.split("/").map((part) => part.split(":") as [string, string]));
  return BASE_METRICS[cvss.version].flatMap(([key, en, fr, values]) => {
    const letter = letters.get(key) ?? "";
    if (!Object.hasOwn(values, letter)) return [];
    const [valueEn, valueFr, danger] = values[letter];
    return { key, label: { en, fr }[lang], value: lang === "en" ? valueEn : valueFr, danger };
  });
}

function interaction(values: Values): Metric {
  return ["UI", "User interaction", "Interaction de l'utilisateur", { N: ["None", "Aucune", 3], ...values }];
}

function impacts(values: Values, [prefix, en, fr] = ["", "", ""]): Metric[] {
  return [
    [`${prefix}C`, `Confidentiality impact${en}`, `Impact sur la confidentialité${fr}`, values],
    [`${prefix}I`, `Integrity impact${en}`, `Impact sur l'intégrité${fr}`, values],
    [`${prefix}A`, `Availability impact${en}`, `Impact sur la disponibilité${fr}`, values],
  ];
}
