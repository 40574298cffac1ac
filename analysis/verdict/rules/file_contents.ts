/** What inspecting the attachments found. */
import type { Rule } from "../rule.ts";

export const FILE_CONTENTS: Rule[] = [
  {
    id: "archive_dangerous_content",
    label: { en: "An attachment hides a dangerous file", fr: "Une pièce jointe cache un fichier dangereux" },
    description: {
      en:
        "An archive, a disk image or a document holds a program, a shortcut, a disk image or a disguised name. Source archives weigh little.",
      fr:
        "Une archive, une image disque ou un document contient un programme, un raccourci, une image disque ou un nom déguisé. Les archives de code source pèsent peu.",
    },
    group: "file",
    category: "malware",
    attack: ["T1566.001", "T1027.015"],
    cases: [
      { weight: "decisive", needs: ["member_dangerous"] },
      { weight: "notable", needs: ["member_source_script"] },
      { weight: "strong", needs: ["member_source_script", ["request", "asks_open_attachment"]] },
    ],
  },
  {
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
    group: "file",
    category: "credential_phishing",
    attack: ["T1027.006", "T1598.002"],
    cases: [{ weight: "decisive", needs: ["page_active"] }],
    sparedBy: ["sender_brand"],
  },
  {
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
    group: "file",
    category: "credential_phishing",
    attack: ["T1027.017"],
    cases: [{ weight: "decisive", needs: ["svg_active"] }],
  },
  {
    id: "attachment_macro",
    label: { en: "A document holds macros", fr: "Un document contient des macros" },
    description: {
      en:
        "An Office document has VBA, Excel 4 macros or a DDE command; worse when the reader is told to enable them. A macro extension alone weighs little.",
      fr:
        "Un document Office contient du VBA, des macros Excel 4 ou une commande DDE ; pire si le lecteur est invité à les activer. Une extension à macros seule pèse peu.",
    },
    group: "file",
    category: "malware",
    attack: ["T1204.002", "T1059.005"],
    cases: [
      { weight: "strong", needs: ["document_macro"] },
      { weight: "notable", needs: ["document_macro_extension"] },
      { weight: "decisive", needs: ["document_macro", "asks_enable_content"] },
    ],
  },
  {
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
    group: "file",
    category: "malware",
    attack: ["T1221"],
    cases: [{ weight: "strong", needs: ["document_loads_remote"] }],
  },
  {
    id: "pdf_active",
    label: { en: "A PDF launches a program or runs a script", fr: "Un PDF lance un programme ou exécute un script" },
    description: {
      en:
        "A PDF has a Launch action or JavaScript that runs on opening; other JavaScript weighs little. Spares page views and form formatting.",
      fr:
        "Un PDF a une action Launch ou du JavaScript lancé à l'ouverture ; un autre JavaScript pèse peu. Épargne les réglages d'affichage et la mise en forme des formulaires.",
    },
    group: "file",
    category: "malware",
    attack: ["T1204.002", "T1059.007"],
    cases: [
      { weight: "strong", needs: ["pdf_runs_on_opening"] },
      { weight: "notable", needs: ["pdf_has_script"] },
    ],
  },
  {
    id: "attachment_html",
    label: { en: "A web page is attached", fr: "Une page web est jointe" },
    description: {
      en:
        "An HTML file, or an SVG with links, opens in a browser, out of reach of link filters. Spares logos and Apple Mail's fragments.",
      fr:
        "Un fichier HTML, ou un SVG à liens, s'ouvre dans un navigateur, hors de portée des filtres de liens. Épargne les logos et les fragments d'Apple Mail.",
    },
    group: "file",
    attack: ["T1566.001"],
    cases: [{ weight: "notable", needs: ["page_attached"] }],
  },
  {
    id: "archive_encrypted",
    label: { en: "An encrypted file escapes inspection", fr: "Un fichier chiffré échappe à l'inspection" },
    description: {
      en:
        "An archive is encrypted, as payroll and legal mail also is; worse, and for documents too, when the same message gives the password.",
      fr:
        "Une archive est chiffrée, comme le sont aussi des envois de paie ou juridiques ; pire, et aussi pour un document, quand le même message donne le mot de passe.",
    },
    category: "malware",
    attack: ["T1027.013"],
    cases: [
      { weight: "notable", needs: ["archive_encrypted"] },
      { weight: "strong", needs: ["file_encrypted", "gives_password"] },
    ],
  },
  {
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
    category: "malware",
    attack: ["T1203"],
    cases: [
      { weight: "strong", needs: ["vulnerability_marked"] },
      { weight: "notable", needs: ["vulnerability_marked_faintly"] },
      { weight: "strong", needs: ["vulnerability_marked_faintly", "equation_in_rtf"] },
    ],
  },
];
