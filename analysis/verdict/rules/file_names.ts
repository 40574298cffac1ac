/** What an attachment is, by its name and its bytes. */
import type { Rule } from "../rule.ts";

export const FILE_NAMES: Rule[] = [
  {
    id: "attachment_executable",
    label: { en: "An attachment runs code when opened", fr: "Une pièce jointe exécute du code à l'ouverture" },
    description: {
      en:
        "An attachment is a program, a script or a shortcut, by its name or its bytes. Spares a name that merely ends in a .com domain.",
      fr:
        "Une pièce jointe est un programme, un script ou un raccourci, par son nom ou son contenu. Épargne un nom qui finit simplement par un domaine en .com.",
    },
    group: "file",
    category: "malware",
    attack: ["T1566.001", "T1204.002"],
    cases: [
      { weight: "decisive", needs: ["file_program"] },
      { weight: "decisive", needs: ["file_source_script"], sparedBy: ["sender_names_itself"] },
    ],
  },
  {
    id: "attachment_container",
    label: {
      en: "An attachment is of a type used to carry code past filters",
      fr: "Une pièce jointe est d'un type qui sert à faire passer du code",
    },
    description: {
      en: "A disk image, a OneNote file, or a pointer to remote content such as .url or .rdp.",
      fr: "Une image disque, un fichier OneNote, ou un renvoi vers un contenu distant tel que .url ou .rdp.",
    },
    group: "file",
    category: "malware",
    attack: ["T1566.001", "T1553.005"],
    cases: [{ weight: "strong", needs: ["file_container"] }],
  },
  {
    id: "attachment_bidi_name",
    label: { en: "A file name is reversed on screen", fr: "Un nom de fichier est inversé à l'écran" },
    description: {
      en: "A direction override hides the real extension. Spares Arabic and Hebrew names, and direction marks.",
      fr:
        "Un forçage du sens d'écriture cache la vraie extension. Épargne les noms arabes et hébreux, et les marques de direction.",
    },
    group: "file_name",
    category: "malware",
    attack: ["T1036.002"],
    cases: [{ weight: "decisive", needs: ["file_name_reversed"] }],
  },
  {
    id: "attachment_double_extension",
    label: {
      en: "A file poses as a document with a double extension",
      fr: "Un fichier imite un document par une double extension",
    },
    description: {
      en:
        "A document or image extension stands right before a dangerous or web one. Spares .tar.gz, .docx.pdf and versions.",
      fr:
        "Une extension de document ou d'image précède une extension dangereuse ou web. Épargne .tar.gz, .docx.pdf et les versions.",
    },
    group: "file_name",
    category: "malware",
    attack: ["T1036.007"],
    cases: [{ weight: "strong", needs: ["file_name_doubled"] }],
  },
  {
    id: "attachment_type_mismatch",
    label: { en: "A file is not what its name says", fr: "Un fichier n'est pas ce que dit son nom" },
    description: {
      en:
        "The bytes are a program, a web page or an archive, and the name claims a PDF or a picture. Spares a JPEG named .png, RTF named .doc and HTML named .xls.",
      fr:
        "Le contenu est un programme, une page web ou une archive, et le nom annonce un PDF ou une image. Épargne un JPEG nommé .png, un RTF nommé .doc et un HTML nommé .xls.",
    },
    group: "file_name",
    category: "malware",
    attack: ["T1036.008"],
    cases: [{ weight: "strong", needs: ["file_mislabelled"] }],
  },
];
