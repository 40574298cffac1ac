/** Damaged messages, made from the project's own fixtures and builders. */
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { CASES } from "../../tests/analysis/verdict/cases/mod.ts";
import { gzip, iso, nestedZip, rar4, rar5, tar, zip } from "../../tests/support/files/archives.ts";
import { doc, packagedFile, rtfObjectData, xls } from "../../tests/support/files/office.ts";
import { oneNote } from "../../tests/support/files/onenote.ts";
import { compressedRtf, msgFile, tnefFile } from "../../tests/support/files/outlook.ts";
import { buildPdf } from "../../tests/support/files/pdf.ts";
import { qrGif, qrJpeg, qrPng } from "../../tests/support/files/qr.ts";
import { lnk } from "../../tests/support/files/shortcuts.ts";
import { mail } from "../../tests/support/mail.ts";
import type { Data, Mutator } from "./mutator.ts";

interface Description {
  headers?: Record<string, string | null>;
  top?: string[];
  text?: string;
  html?: string;
  files?: { name?: string; content?: Data }[];
}

const FIXTURES = new URL("../../fixtures/", import.meta.url);
const LINK = "https://portal.example/a?b=c";
const RTF = `{\\rtf1\\ansi Caf\\'e9 {\\field{\\*\\fldinst HYPERLINK "${LINK}"}{\\fldrslt Open}}}`;
const PAGE = `<html><a href="${LINK}">Open</a><script>location=atob("${btoa(LINK)}")</script>`;
const MEMBERS = [{ name: "a/page.html", content: PAGE }, { name: "note.txt", content: LINK }];
const EXAMPLE = readFileSync(new URL("example.eml", FIXTURES));

const SAMPLES: (Description | Data)[] = Object.values(CASES).flatMap(({ fires, spares = {} }) => [
  ...Object.values(fires).map(([, sample]) => sample),
  ...Object.values(spares),
]);

const isBuilt = (sample: Description | Data) => typeof sample === "string" || sample instanceof Uint8Array;
const DESCRIPTIONS = SAMPLES.filter((sample): sample is Description => !isBuilt(sample));
const MESSAGES: Data[] = [EXAMPLE, ...SAMPLES.map((sample) => isBuilt(sample) ? sample : mail(sample))];

const OUTLOOK_ITEM = { 0x37: "Notes", 0xc1f: "mara@sender.example", 0x39: new Date(0), 0x1009: compressedRtf(RTF) };
const MSG = msgFile({
  ...OUTLOOK_ITEM,
  recipients: [{ 0xc15: 1, 0x39fe: "ivo@recipient.example" }],
  attachments: [{ 0x3707: "a.html", 0x3701: new TextEncoder().encode(PAGE) }, { 0x3701: { message: OUTLOOK_ITEM } }],
});

const FILES: [name: string, content: Data][] = [
  ["a.eml", EXAMPLE],
  ["a.msg", MSG],
  ["a.zip", zip(MEMBERS)],
  ["a.zip", zip(MEMBERS, { zip64: true })],
  ["a.zip", nestedZip(3)],
  ["a.gz", gzip(PAGE, { name: "a.html" })],
  ["a.tar", tar(MEMBERS)],
  ["a.iso", iso(MEMBERS)],
  ["a.rar", rar4(MEMBERS)],
  ["a.rar", rar5(MEMBERS)],
  ["a.doc", doc(`\x13 HYPERLINK "${LINK}" \x14Open\x15`, { template: LINK })],
  ["a.xls", xls([[0x809, "harmless"], [0x85, "harmless"]])],
  ["a.rtf", `{\\rtf1{\\object{\\*\\objdata ${rtfObjectData("Package", packagedFile("a.txt", LINK))}}}${RTF}}`],
  ["a.one", oneNote({ name: "a.html", content: PAGE, text: LINK })],
  ["a.lnk", lnk("notepad.exe", LINK)],
  ["winmail.dat", tnefFile({ rtf: RTF, files: MEMBERS })],
  ["a.pdf", buildPdf({ link: LINK, content: "BT (Hello) Tj ET" })],
  ["a.png", await qrPng(LINK)],
  ["a.gif", await qrGif(LINK)],
  ["a.jpg", await qrJpeg(LINK)],
  ...readdirSync(new URL("pdf/", FIXTURES)).sort()
    .map((name): [string, Data] => [name, readFileSync(new URL(`pdf/${name}`, FIXTURES))]),
];

/** Changes one field before it is encoded, so that the change reaches the code that reads it. */
function changeField(mutator: Mutator, change: (data: Data) => Buffer): string {
  const sample = mutator.pick(DESCRIPTIONS);
  const damage = (text: string) => change(text).toString();
  const { files, html, text, top, headers = {} } = sample;
  const changes: (() => Description)[] = [
    ...Object.entries(headers).map(([name, value]) => () => ({ headers: { ...headers, [name]: damage(value ?? "") } })),
    () => html ? { html: damage(html) } : { text: damage(text ?? LINK) },
  ];
  if (top) changes.push(() => ({ top: top.map(damage) }));
  if (files) {
    changes.push(
      () => ({ files: files.map((file) => ({ ...file, content: change(file.content ?? "") })) }),
      () => ({ files: files.map((file) => ({ ...file, name: damage(file.name ?? "") })) }),
    );
  }
  return mail({ ...sample, ...mutator.pick(changes)() });
}

function damageField(mutator: Mutator): string {
  return changeField(mutator, (data) => mutator.mutate(data));
}

/** Puts a long text somewhere in one field of a sample, where the rule that the sample is for will meet it. */
export function growField(mutator: Mutator, text: string): string {
  return changeField(mutator, (data) => {
    const bytes = Buffer.from(data), at = mutator.below(bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(text), bytes.subarray(at)]);
  });
}

function damageFile(mutator: Mutator): string {
  const [name, content] = mutator.pick(FILES);
  return mail({ files: [{ name, content: mutator.mutate(content, mutator.pick(FILES)[1]) }] });
}

/** Damage to a packed stream rarely gets past its decompression. */
function damagePackedContent(mutator: Mutator): string {
  const content = mutator.pick([
    () => buildPdf({ content: mutator.mutate(`q BT /F1 9 Tf [(See) -300 (${LINK})] TJ ET /I Do Q`).toString() }),
    () => tnefFile({ rtf: `{${mutator.mutate(RTF).toString("latin1")}` }),
    () =>
      zip([
        { name: "[Content_Types].xml", content: "<Types/>" },
        { name: "word/document.xml", content: mutator.mutate(`<w:p><w:instrText>HYPERLINK "${LINK}"</w:instrText>`) },
        {
          name: "word/_rels/document.xml.rels",
          content: mutator.mutate(`<Relationship Type="a/attachedTemplate" Target="${LINK}" TargetMode="External"/>`),
        },
      ]),
  ])();
  return mail({ files: [{ name: "a", content }] });
}

export function damagedMessage(mutator: Mutator): Data {
  const damageWhole = () => mutator.mutate(mutator.pick(MESSAGES), mutator.pick(MESSAGES));
  const damageMsg = () => mutator.mutate(MSG);
  const ways = [damageWhole, damageWhole, damageField, damageField, damageField, damageFile, damageFile];
  return mutator.pick([...ways, damagePackedContent, damageMsg])(mutator);
}
