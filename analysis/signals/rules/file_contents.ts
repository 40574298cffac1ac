/** What inspecting the attachments found. */
import type { AttachmentFacts, TypedFinding } from "../../attachments/mod.ts";
import { findArchivePassword } from "../../language/mod.ts";
import type { FindingKind } from "../../vocabulary.ts";
import type { Context } from "../context/mod.ts";
import { rule } from "../rule.ts";

/** An archive with this many files and only scripts among them is most likely source code. */
const MIN_SOURCE_ARCHIVE_ENTRIES = 12;

const ALTERNATIVE_BODY = /^text\/(?:x-amp-html|watch-html)$/;
const ARCHIVE_TYPE = /^(?:zip|rar|7z)$/;

export interface Found extends TypedFinding {
  of: AttachmentFacts;
  evidence: string;
}

export function findingsOf({ attachments }: Pick<Context, "attachments">, ...kinds: FindingKind[]): Found[] {
  return attachments.flatMap((of) =>
    of.findings.filter(({ kind }) => kinds.includes(kind)).map((finding) => {
      const place = finding.file === null ? of.label : `${of.label} → ${finding.file}`;
      return { ...finding, of, evidence: finding.detail ? `${place} (${finding.detail})` : place };
    })
  );
}

function isPage({ type, of }: Found): boolean {
  return (type === "html" || type === "mhtml") && !ALTERNATIVE_BODY.test(of.attachment.content_type);
}

export const FILE_CONTENT_RULES = [
  rule({
    id: "archive_dangerous_content",
    label: { en: "An attachment hides a dangerous file", fr: "Une pièce jointe cache un fichier dangereux" },
    description: {
      en:
        "An archive, a disk image or a document holds a program, a shortcut, a disk image or a disguised name. Source archives weigh little.",
      fr:
        "Une archive, une image disque ou un document contient un programme, un raccourci, une image disque ou un nom déguisé. Les archives de code source pèsent peu.",
    },
    weights: ["decisive", "notable"],
    group: "file",
    attack: ["T1566.001", "T1027.015"],
    detect: (context) =>
      findingsOf(context, "executable", "container", "disguised_name").filter(({ file }) => file !== null)
        .map(({ of, kind, type, evidence }) => {
          const isSource = of.attachment.entries.length >= MIN_SOURCE_ARCHIVE_ENTRIES && kind === "executable" &&
            (type === "text" || type === "jar" || type === "html");
          return { weight: isSource ? "notable" : "decisive", evidence };
        }),
  }),
  rule({
    id: "attachment_html_active",
    label: {
      en: "An attached web page asks for a password, redirects or unpacks a payload",
      fr: "Une page web jointe demande un mot de passe, redirige ou déballe un contenu",
    },
    description: {
      en:
        "Attached HTML has a password field, decodes data into a download or a new page, or only redirects. Spares static receipts and secure-mail envelopes from known services.",
      fr:
        "Un HTML joint a un champ de mot de passe, décode des données en un téléchargement ou une nouvelle page, ou ne fait que rediriger. Épargne les reçus statiques et les enveloppes sécurisées de services connus.",
    },
    weights: ["decisive"],
    group: "file",
    attack: ["T1027.006", "T1598.002"],
    detect: (context) =>
      context.sender.brands.length
        ? []
        : findingsOf(context, "credential_form", "smuggling", "redirect").filter(isPage).map(({ evidence }) =>
          evidence
        ),
  }),
  rule({
    id: "attachment_svg_active",
    label: {
      en: "An attached picture holds a script or a form",
      fr: "Une image jointe contient un script ou un formulaire",
    },
    description: {
      en: "An SVG has a script, an event handler, a javascript: link, a form or a frame. Spares logos and diagrams.",
      fr:
        "Un SVG contient un script, un gestionnaire d'événement, un lien javascript:, un formulaire ou un cadre. Épargne les logos et les schémas.",
    },
    weights: ["decisive"],
    group: "file",
    attack: ["T1027.017"],
    detect: (context) =>
      findingsOf(context, "script", "credential_form", "smuggling", "redirect").map(({ type, evidence }) =>
        type === "svg" && evidence
      ),
  }),
  rule({
    id: "attachment_macro",
    label: { en: "A document holds macros", fr: "Un document contient des macros" },
    description: {
      en:
        "An Office document has VBA, Excel 4 macros or a DDE command; worse when the reader is told to enable them. A macro extension alone weighs little.",
      fr:
        "Un document Office contient du VBA, des macros Excel 4 ou une commande DDE ; pire si le lecteur est invité à les activer. Une extension à macros seule pèse peu.",
    },
    weights: ["strong", "notable", "decisive"],
    group: "file",
    attack: ["T1204.002", "T1059.005"],
    detect: (context) => [
      ...findingsOf(context, "macro", "dde")
        .map(({ evidence }) => ({
          weight: context.lures.enable_content ? "decisive" as const : "strong" as const,
          evidence,
        })),
      ...context.attachments.map(({ name, label, findings }) =>
        name.kind === "macro" && !findings.length && { weight: "notable" as const, evidence: label }
      ),
    ],
  }),
  rule({
    id: "attachment_remote_template",
    label: {
      en: "A document loads content from the network when opened",
      fr: "Un document charge un contenu distant à l'ouverture",
    },
    description: {
      en:
        "An Office document loads an external template, frame or object. Spares hyperlinks, local templates and linked workbooks.",
      fr:
        "Un document Office charge un modèle, un cadre ou un objet externe. Épargne les liens, les modèles locaux et les classeurs liés.",
    },
    weights: ["strong"],
    group: "file",
    attack: ["T1221"],
    detect: (context) => findingsOf(context, "remote_object").map(({ evidence }) => evidence),
  }),
  rule({
    id: "pdf_active",
    label: { en: "A PDF launches a program or runs a script", fr: "Un PDF lance un programme ou exécute un script" },
    description: {
      en:
        "A PDF has a Launch action or JavaScript that runs on opening; other JavaScript weighs little. Spares page views and form formatting.",
      fr:
        "Un PDF a une action Launch ou du JavaScript lancé à l'ouverture ; un autre JavaScript pèse peu. Épargne les réglages d'affichage et la mise en forme des formulaires.",
    },
    weights: ["strong", "notable"],
    group: "file",
    attack: ["T1204.002", "T1059.007"],
    detect: (context) =>
      findingsOf(context, "pdf_launch", "pdf_auto_script", "pdf_script")
        .map(({ kind, evidence }) => ({ weight: kind === "pdf_script" ? "notable" : "strong", evidence })),
  }),
  rule({
    id: "attachment_html",
    label: { en: "A web page is attached", fr: "Une page web est jointe" },
    description: {
      en:
        "An HTML file, or an SVG with links, opens in a browser, out of reach of link filters. Spares logos and Apple Mail's fragments.",
      fr:
        "Un fichier HTML, ou un SVG à liens, s'ouvre dans un navigateur, hors de portée des filtres de liens. Épargne les logos et les fragments d'Apple Mail.",
    },
    weights: ["notable"],
    group: "file",
    attack: ["T1566.001"],
    detect: ({ attachments }) =>
      attachments.map(({ name, type, links, label, attachment }) =>
        name.kind === "web" && !attachment.inline && !/^ATT\d+\.html?$/i.test(label) &&
        (type !== "svg" || links.some(({ source }) => source === "href")) && label
      ),
  }),
  rule({
    id: "archive_encrypted",
    label: { en: "An encrypted file escapes inspection", fr: "Un fichier chiffré échappe à l'inspection" },
    description: {
      en:
        "An archive is encrypted, as payroll and legal mail also is; worse, and for documents too, when the same message gives the password.",
      fr:
        "Une archive est chiffrée, comme le sont aussi des envois de paie ou juridiques ; pire, et aussi pour un document, quand le même message donne le mot de passe.",
    },
    weights: ["notable", "strong"],
    attack: ["T1027.013"],
    detect(context) {
      const encrypted = findingsOf(context, "encrypted");
      const hasPassword = encrypted.length > 0 && findArchivePassword(context.wording.all) !== null;
      return encrypted.map(({ type, evidence }) =>
        hasPassword ? { weight: "strong", evidence } : ARCHIVE_TYPE.test(type ?? "") && evidence
      );
    },
  }),
  rule({
    id: "vulnerability_mark",
    label: {
      en: "The message resembles attacks on a known vulnerability",
      fr: "Le message ressemble aux attaques contre une vulnérabilité connue",
    },
    description: {
      en:
        "It bears the published outward mark of a vulnerability listed in related_cves: a resemblance, not proof. A mark that old documents also bear weighs little, except in RTF.",
      fr:
        "Il porte la marque extérieure publiée d'une vulnérabilité listée dans related_cves : une ressemblance, pas une preuve. Une marque que portent aussi d'anciens documents pèse peu, sauf en RTF.",
    },
    weights: ["strong", "notable"],
    attack: ["T1203"],
    detect(context) {
      const isInRtf = findingsOf(context, "equation_object").some(({ of }) => of.type === "rtf");
      return context.resemblances.map(({ id, evidence, isAlsoHonest }) => ({
        weight: isAlsoHonest && !isInRtf ? "notable" : "strong",
        evidence: `${id}: ${evidence[0]}`,
      }));
    },
  }),
];
