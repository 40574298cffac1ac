/** Known vulnerabilities whose published outward mark a message bears, and those that it merely names. */
import type { Lang, Localized } from "../lang.ts";
import type { AttachmentFacts } from "./attachments/mod.ts";
import { defangText, type Omissions, truncate } from "./common/mod.ts";
import type { HtmlFacts } from "./html/mod.ts";
import type { LinkFacts } from "./links/mod.ts";
import type { Message } from "./message/mod.ts";
import type { RelatedCve } from "./schema.ts";
import type { FindingKind } from "./vocabulary.ts";

const MAX_QUOTED_IDS = 25;
const MAX_EVIDENCE_ITEMS = 5;
const MAX_EVIDENCE_LENGTH = 300;

interface Inspected {
  links: LinkFacts[];
  attachments: AttachmentFacts[];
}

interface CveSources {
  resemblances: Resemblance[];
  message: Message;
  pages: HtmlFacts[];
  omissions: Omissions;
}

interface Mark {
  id: string;
  /** Completes "Resembles attacks on …: ". */
  mark: Localized;
  /** Old honest documents bear it too. */
  isAlsoHonest?: boolean;
  find(facts: Inspected): string[];
}

export interface Resemblance extends Omit<Mark, "find"> {
  evidence: string[];
}

function linksMatching({ links }: Inspected, pattern: RegExp): string[] {
  return links.filter(({ dangerousScheme, destination }) => dangerousScheme && pattern.test(destination.href))
    .map(({ destination }) => destination.href);
}

function findingsOf({ attachments }: Inspected, kind: FindingKind, pattern = /^/): string[] {
  return attachments.flatMap(({ label, findings }) =>
    findings.filter((found) => found.kind === kind && pattern.test(found.detail)).map(({ detail }) =>
      `${label}: ${detail}`
    )
  );
}

const MARKS: readonly Mark[] = [
  {
    id: "CVE-2024-21413",
    mark: { en: "a file: link with an exclamation mark", fr: "un lien file: avec un point d'exclamation" },
    find: (facts) => linksMatching(facts, /^file:[^!]*\.\w{1,8}(?:!|%21)/),
  },
  {
    id: "CVE-2022-30190",
    mark: { en: "a call to the ms-msdt: handler", fr: "un appel au gestionnaire ms-msdt:" },
    find: (facts) => [...linksMatching(facts, /^ms-msdt:/), ...findingsOf(facts, "redirect", /ms-msdt:/i)],
  },
  {
    id: "CVE-2021-40444",
    mark: { en: "a document that loads an mhtml: object", fr: "un document qui charge un objet mhtml:" },
    find: (facts) => findingsOf(facts, "remote_object", /^\s*mhtml:/i),
  },
  {
    id: "CVE-2017-0199",
    mark: { en: "a document that loads a remote HTA file", fr: "un document qui charge un fichier HTA distant" },
    find: (facts) => findingsOf(facts, "remote_object", /\.hta(?:$|[?#])/i),
  },
  {
    id: "CVE-2017-11882",
    mark: { en: "an Equation Editor object", fr: "un objet de l'Éditeur d'équations" },
    isAlsoHonest: true,
    find: (facts) => findingsOf(facts, "equation_object"),
  },
  {
    id: "CVE-2023-38831",
    mark: {
      en: "a file and a folder of one name in an archive",
      fr: "un fichier et un dossier de même nom dans une archive",
    },
    find: (facts) => findingsOf(facts, "name_collision"),
  },
];

export function findResemblances(facts: Inspected): Resemblance[] {
  return MARKS.map(({ id, mark, isAlsoHonest, find }) => ({ id, mark, isAlsoHonest, evidence: find(facts) }))
    .filter(({ evidence }) => evidence.length);
}

const QUOTED: Localized = { en: "Named in the text.", fr: "Cité dans le texte." };

function noteOf({ id, mark }: Resemblance): Localized {
  return {
    en: `Resembles attacks on ${id}: ${mark.en}. This is no proof of an exploit.`,
    fr: `Ressemble aux attaques contre ${id} : ${mark.fr}. Cela ne prouve pas un exploit.`,
  };
}

/** The data of each CVE is left null, for the caller to fill in from its database. */
export function listRelatedCves({ resemblances, message, pages, omissions }: CveSources, lang: Lang): RelatedCve[] {
  const shown = (evidence: string[]) =>
    evidence.slice(0, MAX_EVIDENCE_ITEMS).map((text) => defangText(truncate(text, MAX_EVIDENCE_LENGTH)));
  const unknown = { severity: null, cvss_score: null, kev: null, epss: null };
  const related = new Map<string, RelatedCve>();
  for (const found of resemblances) {
    const { id, evidence } = found;
    related.set(id, { id, relation: "resemblance", note: noteOf(found)[lang], evidence: shown(evidence), ...unknown });
  }
  for (const text of [message.subject, ...pages.map((page) => page.text), ...message.texts]) {
    for (const { 0: written, index } of text.matchAll(/\bCVE[-\u2010-\u2013]\d{4}[-\u2010-\u2013]\d{4,10}\b/gi)) {
      const id = written.toUpperCase().replace(/\W/g, "-");
      if (related.has(id)) continue;
      if (related.size >= MAX_QUOTED_IDS) {
        const [en, fr] = [
          `CVE ids past the first ${MAX_QUOTED_IDS}`,
          `Identifiants CVE au-delà des ${MAX_QUOTED_IDS} premiers`,
        ];
        omissions.add({ what: { en, fr } });
        return [...related.values()];
      }
      const around = text.slice(Math.max(0, index - 40), index + written.length + 40).replace(/\s+/g, " ").trim()
        .toWellFormed();
      related.set(id, { id, relation: "quoted", note: QUOTED[lang], evidence: shown([around]), ...unknown });
    }
  }
  return [...related.values()];
}
