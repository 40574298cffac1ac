import { rule } from "../rule.ts";

export const FILE_NAME_RULES = [
  rule({
    id: "attachment_executable",
    label: { en: "An attachment runs code when opened", fr: "Une pièce jointe exécute du code à l'ouverture" },
    description: {
      en: "An attachment is a program, a script or a shortcut.",
      fr: "Une pièce jointe est un programme, un script ou un raccourci.",
    },
    weights: ["decisive"],
    group: "file",
    attack: ["T1566.001", "T1204.002"],
    detect: ({ attachments }) =>
      attachments.map(({ name, attachment }) => name.kind === "executable" && attachment.filename),
  }),
  rule({
    id: "attachment_container",
    label: {
      en: "An attachment is of a type used to carry code past filters",
      fr: "Une pièce jointe est d'un type qui sert à faire passer du code",
    },
    description: {
      en: "A disk image, a OneNote file, or a pointer to remote content such as .url or .rdp.",
      fr: "Une image disque, un fichier OneNote, ou un renvoi vers un contenu distant tel que .url ou .rdp.",
    },
    weights: ["strong"],
    group: "file",
    attack: ["T1566.001", "T1553.005"],
    detect: ({ attachments }) =>
      attachments.map(({ name, attachment }) => name.kind === "container" && attachment.filename),
  }),
  rule({
    id: "attachment_bidi_name",
    label: { en: "A file name is reversed on screen", fr: "Un nom de fichier est inversé à l'écran" },
    description: {
      en: "A direction override hides the real extension. Spares Arabic and Hebrew names, and direction marks.",
      fr:
        "Un forçage du sens d'écriture cache la vraie extension. Épargne les noms arabes et hébreux, et les marques de direction.",
    },
    weights: ["decisive"],
    group: "file_name",
    attack: ["T1036.002"],
    detect: ({ attachments }) => attachments.map(({ name, attachment }) => name.reversed && attachment.filename),
  }),
  rule({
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
    weights: ["strong"],
    group: "file_name",
    attack: ["T1036.007"],
    detect: ({ attachments }) => attachments.map(({ name, attachment }) => name.doubleExtension && attachment.filename),
  }),
];
