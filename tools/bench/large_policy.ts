/** An invented policy and invented block lists, as large as a team's may be. */
import { createHash } from "node:crypto";

const FIRST_NAMES =
  ("Hélène Marc Ingrid Tomás Aiko Farid Greta Lucien Noor Oskar Priya Rémi Sanna Viktor Wanda Yusuf " +
    "Clara David Emma John").split(" ");
const SYLLABLES = "bel cor dan fer gal hov jun kel lum mar nor pel quin ros sal tor ulv ven wil zan".split(" ");
const TRADES = ["Logistics", "Steel", "Consulting", "Foods", "Systems"];
const WORDS = ["gift card", "wire transfer", "payroll", "direct deposit", "confidential"];
const EXTENSIONS = ["iso", "one", "lnk", "svg", "xlsm"];
const DESKS = ["ap", "hr", "legal", "support", "treasury"];
const SUFFIXES = ["zip", "top", "click", "rest", "cfd"];

/** Each is made five times, with other values. */
const CONDITIONS: ((at: number) => string)[] = [
  (at) =>
    `message.to.exists(t, t.address == "${DESKS[at]}@norvane.example") && attachments.exists(a, size(a.entries) > 0)`,
  (at) => `attachments.exists(a, a.filename.endsWith(".${EXTENSIONS[at]}"))`,
  (at) => `links.exists(l, l.host.endsWith(".${SUFFIXES[at]}"))`,
  (at) => `text.contains("${WORDS[at]}") && authentication.dmarc.result != "pass"`,
  (at) => `message.subject.lowerAscii().matches("^(re: )?(urgent|overdue).*${WORDS[at]}")`,
  (at) => `message.from.address.endsWith("@${nameAt(at)}.example") && !authentication.dkim.aligned`,
  (at) => `links.exists(l, l.base_domain in ["${nameAt(at)}.example", "short.example"] && l.url.contains("/login"))`,
  (at) => `routing.hop_count > ${8 + at} && routing.hops.exists(h, h.ip_public && !h.tls)`,
  (at) => `text.matches("(?i:${WORDS[at]} (number|code|form)s?)")`,
  (at) => `intents.exists(i, i.confidence > 0.${5 + at}) && message.reply_to.address != message.from.address`,
];

/** 50 rules, 400 people and 100 partners. */
export function largePolicy(): object {
  return {
    domains: ["norvane.example"],
    vips: Array.from({ length: 400 }, (_, at) => ({
      name: `${FIRST_NAMES[at * 7 % FIRST_NAMES.length]} ${capitalise(nameAt(at))}`,
      addresses: [`${nameAt(at)}@norvane.example`],
    })),
    partners: Array.from({ length: 100 }, (_, at) => ({
      name: `${capitalise(nameAt(at * 3))}ex ${TRADES[at % TRADES.length]}`,
      domains: [`${nameAt(at * 3)}ex.example`],
    })),
    rules: CONDITIONS.flatMap((condition, kind) =>
      WORDS.map((_, at) => ({ id: `rule_${kind}_${at}`, label: `Rule ${kind}.${at}`, points: 5, when: condition(at) }))
    ),
  };
}

/** By name, the text of lists that hold a million entries in all. */
export function largeBlockLists(): Record<string, string> {
  const rows = (length: number, row: (at: number) => string) =>
    `${Array.from({ length }, (_, at) => row(at)).join("\n")}\n`;
  const hostAt = (at: number) => `${nameAt(at)}-${at}.example`;
  return {
    hosts: rows(400_000, (at) => `0.0.0.0 ${hostAt(at)}`),
    urls: "# id,url,status\n" +
      rows(300_000, (at) => `"${at}","https://cdn.${hostAt(at)}/files/${at}.php?id=7","online"`),
    hashes: rows(200_000, (at) => createHash("sha256").update(String(at)).digest("hex")),
    senders: rows(50_000, (at) => `billing@${hostAt(at)}`) +
      rows(49_000, (at) => `2001:db8:1::${(at + 1).toString(16)}`) +
      rows(1000, (at) => `2001:db8:${(at + 2).toString(16)}::/${48 + at % 3 * 8}`),
  };
}

function nameAt(at: number): string {
  return SYLLABLES[at % SYLLABLES.length] + SYLLABLES[Math.floor(at / SYLLABLES.length) % SYLLABLES.length];
}

function capitalise(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}
