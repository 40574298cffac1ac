import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Budget } from "../../../../analysis/common/budget.ts";
import { loadDecoder } from "../../../../analysis/attachments/inspectors/images/mod.ts";
import { inspectPdf } from "../../../../analysis/attachments/inspectors/pdf/mod.ts";
import { readDecoderFile } from "../../../../workers/decoder_file.ts";
import { buildPdf, flateStream, pdfStream } from "../../../support/files/pdf.ts";
import { qrPixels } from "../../../support/files/qr.ts";
import { seededRandom } from "../../../support/random.ts";

function inspect(bytes: Uint8Array): string[] {
  const seen: string[] = [];
  inspectPdf(bytes, {
    name: "a.pdf",
    budget: new Budget(),
    link: ({ source, raw }) => seen.push(`${source} ${raw}`),
    finding: (kind, detail) => kind === "pdf_single_page" || seen.push(`${kind} ${detail}`),
    text: (text) => seen.push(`words ${text}`),
    member: ({ name, read }) => seen.push(`member ${name} ${Buffer.from(read!() ?? [])}`) > 0,
    part: (part) => seen.push(`part ${Buffer.from(part)}`),
    skipped: ({ en }) => seen.push(`skipped ${en}`),
  });
  return seen;
}

const LINK = "https://a.example/";
const HREF = [`href ${LINK}`];
const ACTION = `<</S/URI/URI(${LINK})>>`;
const SCRIPT = "<</S/JavaScript/JS(go\\(\\))>>";
const AUTO = ["pdf_auto_script go()"];
const hex = (text: string) => Buffer.from(text).toString("hex");

await loadDecoder(await readDecoderFile());
const QR = [`qr_code ${LINK}`, `image ${LINK}`];
const { width, gray } = await qrPixels(LINK);
const levels = [...gray];
const modules = await qrPixels(LINK, { scale: 1, margin: 0 });
const boxes = [...modules.gray].map((level, at) =>
  level ? "" : `${at % modules.width} ${Math.floor(at / modules.width)} 1 1 re f\n`
);
const rows = Array.from({ length: width }, (_, y) => levels.slice(y * width, (y + 1) * width));
const bits = rows.flatMap((row) =>
  row.map((level) => level & 1).join("").match(/.{1,8}/g)!.map((byte) => parseInt(byte.padEnd(8, "0"), 2))
);
const predicted = rows.flatMap((row, y) => [2, ...row.map((level, x) => level - (rows[y - 1]?.[x] ?? 0))]);
const image = (entries: string, samples: number[]) => ({
  page: "/Resources<</XObject<</A 5 0 R>>>>",
  objects: [flateStream(Uint8Array.from(samples), `/Subtype/Image/Width ${width}/Height ${width}${entries}`)],
});
const BYTES = "/BitsPerComponent 8/ColorSpace";

const CASES: [string, Parameters<typeof buildPdf>[0], string[]][] = [
  ["a link", { link: LINK }, HREF],
  ["escapes", { objects: ["<</S/URI/U#52I(\\150ttps://a.\\\nexample/)>>"] }, HREF],
  ["UTF-16 in hex", { objects: [`<</S/URI/URI<feff${hex(LINK).replace(/../g, "00 $&")}>>>`] }, HREF],
  ["an indirect string", { objects: ["<</S/URI/URI 6 0 R>>", `(${LINK})`] }, HREF],
  ["an object stream", { objects: [flateStream(`9 0 ${ACTION}`, "/N 1/First 4")] }, HREF],
  ["a link after an unclosed string", { objects: ["(", ACTION] }, HREF],
  ["a form's target", { objects: [`<</S/SubmitForm/F<</FS/URL/F(${LINK})>>>>`] }, HREF],
  ["a local GoToR", { objects: ["<</S/GoToR/F(other.pdf)>>"] }, []],
  ["a launch", { objects: ["<</S/Launch/Win<</F(notes.txt)>>>>"] }, ["pdf_launch notes.txt"]],
  ["a view on opening", { catalog: "/OpenAction[3 0 R/Fit]" }, []],
  ["a script on opening", { catalog: `/OpenAction<</S/GoTo/Next[${SCRIPT}]>>` }, AUTO],
  ["a named script", { catalog: `/Names<</JavaScript<</Names[(a)${SCRIPT}]>>>>` }, AUTO],
  ["a page script", { page: `/AA<</O ${SCRIPT}>>` }, AUTO],
  ["a button's script", { objects: [SCRIPT] }, ["pdf_script go()"]],
  ["field formatting", { objects: ['<</S/JavaScript/JS(AFDate_FormatEx("d/m");)>>'] }, []],
  ["code inside formatting", { objects: ["<</S/JavaScript/JS(AFDate_Format(go()))>>"] }, [
    "pdf_script AFDate_Format(go())",
  ]],
  ["a reference cycle", { catalog: "/OpenAction 5 0 R", objects: ["5 0 R", SCRIPT] }, ["pdf_script go()"]],
  ["an embedded file behind two filters", {
    objects: ["<</F(a.txt)/EF<</F 6 0 R>>>>", pdfStream(hex("87cURDZ~>"), "/Filter[/AHx/A85]")],
  }, ["member a.txt Hello"]],
  ["runs", { objects: [pdfStream("\x01He\xffl\x00o\x80\x00!", "/Type/EmbeddedFile/Filter/RunLengthDecode")] }, [
    "member null Hello",
  ]],
  ["runs cut short", { objects: [pdfStream("\x09Hel", "/Type/EmbeddedFile/Filter/RL")] }, ["member null Hel"]],
  ["an XFA form", { catalog: "/AcroForm<</XFA[]>>" }, ["skipped an XFA form and its scripts"]],
  ["a font without a map", { content: "/F 9 Tf<0001>Tj", page: "/Resources<</Font<</F<</Subtype/Type0>>>>>>" }, [
    "skipped text in a font that does not name its characters",
  ]],
  ["an annotation's text", { page: "/Annots[<</AP<</N 5 0 R>>>>]", objects: [pdfStream("(Note)Tj")] }, ["words Note"]],
  ["an unknown filter", { objects: [pdfStream("x", "/N 1/First 4/Filter/Other")] }, [
    "skipped PDF data in an unsupported encoding",
  ]],
  ["page text", { content: `BT[(See)-300(${LINK})]TJ ET` }, [`words See ${LINK}`, `text ${LINK}`]],
  ["a mapped font", {
    content: "/F 9 Tf<00010002>Tj",
    page: "/Resources<</Font<</F<</Subtype/Type0/ToUnicode 5 0 R>>>>>>",
    objects: [pdfStream("1 beginbfrange<0001><0002><0048>endbfrange")],
  }, ["words HI"]],
  ["a JPEG in a form that draws itself", {
    content: "/A Do",
    page: "/Resources<</XObject<</A 5 0 R>>>>",
    objects: [
      pdfStream("/A Do", "/Subtype/Form/Resources<</XObject<</A 5 0 R/B 6 0 R>>>>"),
      pdfStream("jpeg", "/Subtype/Image/Width 200/Height 200/Filter/DCTDecode"),
    ],
  }, ["part jpeg"]],
  ["a code in RGB", image(`${BYTES}/DeviceRGB`, levels.flatMap((level) => [level, level, level])), QR],
  ["a code in CMYK", image(`${BYTES}/DeviceCMYK`, levels.flatMap((level) => [0, 0, 0, 255 - level])), QR],
  [
    "a code with a palette",
    image(`${BYTES}[/Indexed/DeviceRGB 1<000000ffffff>]`, levels.map((level) => level & 1)),
    QR,
  ],
  ["a code as a mask", image("/ImageMask true", bits), QR],
  [
    "a code behind a predictor",
    image(`${BYTES}/DeviceGray/DecodeParms<</Predictor 12/Columns ${width}>>`, predicted),
    QR,
  ],
  [
    "a code inline",
    { content: `BI/W ${width}/H ${width}/BPC 1/F/AHx ID ${Buffer.from(bits).toString("hex")}> EI` },
    QR,
  ],
  ["a code drawn as boxes", { content: `3 0 0 -3 50 400 cm ${boxes.join("")}` }, QR],
  ["a password", { link: LINK, objects: ["null trailer<</Encrypt<</Filter/Standard/R 3/U(x)>>>>"] }, [
    "skipped content protected by a password",
    "encrypted a.pdf",
  ]],
];

for (const [name, parts, expected] of CASES) {
  Deno.test(`inspectPdf reads ${name}`, () => assert.deepEqual(inspect(buildPdf(parts)), expected));
}

// Encrypted by another program, MuPDF, from the output of buildPdf.
for (const cipher of ["rc4-40", "rc4-128", "aes-128", "aes-256"]) {
  Deno.test(`inspectPdf opens ${cipher} with an empty password`, async () => {
    const bytes = await Deno.readFile(new URL(`../../../../fixtures/pdf/${cipher}.pdf`, import.meta.url));
    assert.deepEqual(inspect(bytes), [...HREF, "words Hello"]);
  });
}

Deno.test("inspectPdf takes the file's id from the trailer that has one", async () => {
  const bytes = await Deno.readFile(new URL("../../../../fixtures/pdf/rc4-128.pdf", import.meta.url));
  const [encrypt] = /\/Encrypt\s*(?:\d+ 0 R|<<[^]*?>>(?=\s*>>))/.exec(Buffer.from(bytes).toString("latin1"))!;
  const trailer = Buffer.from(`\ntrailer<<${encrypt}>>`, "latin1");
  assert.deepEqual(inspect(Buffer.concat([bytes, trailer])), [...HREF, "words Hello"]);
});

const onOpening = (code: string) =>
  inspect(buildPdf({ catalog: `/OpenAction<</S/JavaScript/JS<efbbbf${hex(code)}>>>` }));

for (
  const [code, expected] of [
    ['if (app.viewerVersion < 9) app.alert("Too old.");', ["words Too old."]],
    ["var v = app.viewerVersion; // check\nif (!(v >= 8)) { app.alert({ cMsg: 'Old', nIcon: 1 }); }", ["words Old"]],
    [`app.alert("See ${LINK}")`, [`words See ${LINK}`, `text ${LINK}`]],
  ] as const
) {
  Deno.test(`inspectPdf takes for a notice ${JSON.stringify(code)}`, () => assert.deepEqual(onOpening(code), expected));
}

for (
  const code of [
    'if (app.viewerVersion < 9) app.alert("Old"); else this.exportDataObject({ cName: "a" });',
    "app.alert(go())",
    'app["go"]()',
    "app.alert.call()",
    'var go = 1; go("a")',
    'var go = 1; (go)("a")',
    "var go = 1; go`a`",
    'var app = 1; app.alert("a")',
    'app.viewerType = "a"',
    "// a\u2028go()",
    "var a = 1 <!-- /*\ngo() // */",
    'var a = /"/; go() //"',
    "while (true) app.alert(1)",
  ]
) {
  Deno.test(`inspectPdf takes for code ${JSON.stringify(code)}`, () => {
    assert.deepEqual(onOpening(code), [`pdf_auto_script ${code.replace(/\s+/g, " ")}`]);
  });
}

Deno.test("inspectPdf reads a catalog written in the trailer", () => {
  assert.deepEqual(inspect(Buffer.from(`%PDF-1.\rtrailer<</Root<</OpenAction${SCRIPT}>>>>`)), AUTO);
});

Deno.test("inspectPdf keeps a link that a later revision replaces", () => {
  const update = Buffer.from("3 0 obj<</Type/Page>>endobj");
  assert.deepEqual(inspect(Buffer.concat([buildPdf({ link: LINK }), update])), HREF);
});

Deno.test("inspectPdf survives cut and flipped bytes", () => {
  const random = seededRandom(1);
  for (const [, parts] of CASES) {
    for (let round = 0; round < 20; round++) {
      const bytes = buildPdf(parts);
      for (let flip = 0; flip < 4; flip++) bytes[Math.floor(random() * bytes.length)] = random() * 256;
      assert.doesNotThrow(() => inspect(round % 2 ? bytes : bytes.subarray(0, random() * bytes.length)));
    }
  }
});
