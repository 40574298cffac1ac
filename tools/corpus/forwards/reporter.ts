/** Who reports a message, and what they write above it. */
import { FREE_MAIL } from "../../../analysis/policy/mod.ts";
import type { Language, Mailbox, Original } from "./types.ts";

const STAFF = ["Ines Varga", "Tom Okafor", "Lena Brandt", "Marc Ferrand", "Sofia Reis", "Joost Mulder"];
const FIRM = "tessaly-works.example";
const NOTES: Record<Language, string[]> = {
  en: [
    "Can you check this one?",
    "Hi,\n\nThis came in today. Is it safe to open?",
    "FYI",
    "Looks like phishing to me.",
  ],
  fr: ["Pouvez-vous regarder ?", "Bonjour,\n\nReçu ce matin, je n'ai pas cliqué.", "Pour info", "Une arnaque ?"],
  de: ["Könnt ihr das prüfen?", "Hallo,\n\ndas kam heute an. Ist das echt?", "Zur Info", "Sieht nach Phishing aus."],
  es: ["¿Podéis revisarlo?", "Hola:\n\nMe ha llegado hoy. No he abierto nada.", "Os lo paso", "Parece un fraude."],
  it: ["Potete controllare?", "Buongiorno,\n\nè arrivata oggi. È autentica?", "Per conoscenza", "Sembra una truffa."],
  pt: ["Podem verificar?", "Bom dia,\n\nRecebi isto hoje e não cliquei.", "Para conhecimento", "Parece fraude."],
  nl: [
    "Kunnen jullie dit nakijken?",
    "Hoi,\n\nDit kwam vandaag binnen. Is het echt?",
    "Ter info",
    "Lijkt op phishing.",
  ],
};

export function domainOf({ address }: Mailbox): string {
  return address.slice(address.lastIndexOf("@") + 1).toLowerCase();
}

function isEmployee(recipient: Mailbox, { from, isFromList }: Original): boolean {
  return !isFromList && /^[\w.+'-]+@[\w-]+(?:\.[\w-]+)+$/.test(recipient.address) &&
    recipient.address !== from.address && !FREE_MAIL.has(domainOf(recipient));
}

export function reporterFor(original: Original, given?: string): Mailbox {
  const known = given ? { name: "", address: given } : original.to.find((each) => isEmployee(each, original));
  if (known) {
    const words = known.address.split("@")[0].replace(/[._+-]+/g, " ");
    return { ...known, name: known.name || words.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()) };
  }
  const name = STAFF[original.digest[0] % STAFF.length];
  return { name, address: `${name.toLowerCase().replace(" ", ".")}@${FIRM}` };
}

export function noteFor({ digest }: Original, { reporter, lang }: { reporter: Mailbox; lang: Language }): string {
  const notes = [...NOTES[lang], ""];
  const card = `${reporter.name}\n+44 20 7946 0${100 + digest[3]}\n${reporter.address}\nhttps://www.${
    domainOf(reporter)
  }`;
  const signatures = ["", "", reporter.name, card, `-- \n${card}`];
  return [notes[digest[1] % notes.length], signatures[digest[2] % signatures.length]].filter(Boolean).join("\n\n");
}
