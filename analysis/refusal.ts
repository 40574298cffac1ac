import type { Localized } from "../lang.ts";

/** Past one of these the file is refused. Honest mail never comes near them. */
export const HARD_LIMITS = {
  mime_parts: 1000,
  mime_depth: 32,
  header_bytes: 1024 * 1024,
  analysis_seconds: 10,
} as const;
export type HardLimit = keyof typeof HARD_LIMITS;

/** Why a file gets no analysis. Plain data, so that it can leave a worker. */
export type Refusal = { kind: "not_mail"; looksLike: string | null } | { kind: "limit"; limit: HardLimit };

const LIMIT_WORDING: Record<HardLimit, Localized> = {
  mime_parts: { en: "has more than 1,000 MIME parts", fr: "compte plus de 1 000 parties MIME" },
  mime_depth: { en: "nests MIME parts more than 32 deep", fr: "imbrique ses parties MIME sur plus de 32 niveaux" },
  header_bytes: { en: "has a header block over 1 MiB", fr: "a un bloc d'en-têtes de plus de 1 Mio" },
  analysis_seconds: { en: "takes more than 10 s to analyse", fr: "demande plus de 10 s d'analyse" },
};

export function explainRefusal(refusal: Refusal): Localized {
  if (refusal.kind === "limit") {
    const { en, fr } = LIMIT_WORDING[refusal.limit];
    return {
      en: `The message ${en} (limit ${refusal.limit}). Treat it as suspicious.`,
      fr: `Le message ${fr} (limite ${refusal.limit}). Considérez-le comme suspect.`,
    };
  }
  const { looksLike } = refusal;
  return {
    en: `The file is not an email: it has no RFC 5322 header.${looksLike ? ` It looks like ${looksLike} data.` : ""}`,
    fr: `Le fichier n'est pas un e-mail : il n'a aucun en-tête RFC 5322.${
      looksLike ? ` Il ressemble à un fichier ${looksLike}.` : ""
    }`,
  };
}

export class RefusedMessage extends Error {
  constructor(readonly refusal: Refusal) {
    super(explainRefusal(refusal).en);
    this.name = "RefusedMessage";
  }
}
