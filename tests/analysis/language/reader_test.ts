import assert from "node:assert/strict";
import * as fc from "fast-check";
import { EmlAnalysisSchema } from "../../../analysis/contract.ts";
import { featuresOf } from "../../../analysis/language/features.ts";
import { passagesOf } from "../../../analysis/language/passages.ts";
import { analyse, signalIds } from "../../support/analyse.ts";
import { zip } from "../../support/files/archives.ts";

const ALERT = "Your account has been suspended, so please sign in and confirm your password.";
const THREAT =
  "I filmed you through your webcam, and I will send the video to your contacts unless you pay in bitcoin.";
const PROSE = "The committee met on Tuesday and talked about the hedges.\n";
const intentsOf = (message) => analyse(message).intents.map(({ intent }) => intent);

for (
  const [intent, text] of [
    ["credentials", ALERT],
    ["payment_change", "Nous avons changé de banque : merci de régler vos prochaines factures sur le nouvel IBAN."],
    ["shared_document", "Frau Lindt hat ein Dokument für Sie freigegeben, das Sie online ansehen können."],
    ["fee", "Su paquete está retenido en aduana hasta que abone una tasa de 2,40 €."],
    ["gift_card", "Puoi comprarmi quattro carte regalo e mandarmi i codici?"],
    ["refund", "Tem direito a um reembolso de 84 euros, que pode solicitar até sexta-feira."],
    ["prize", "Gefeliciteerd, u heeft een fiets gewonnen: claim vandaag uw prijs."],
  ]
) {
  Deno.test(`${intent} is read and quoted: ${text.slice(0, 20)}`, () => {
    const [{ confidence, ...first }] = analyse({ text: `${PROSE}\n${text}\n\nMara` }).intents;
    assert.deepEqual(first, { intent, quote: text, source: "body" });
    assert.ok(confidence > 0.5 && confidence <= 1);
  });
}

for (
  const [source, message] of [
    ["subject", { headers: { Subject: THREAT, From: "a4410@gmail.com" } }],
    ["body", { text: `${PROSE.repeat(2000)}\n${THREAT}\n\n${PROSE.repeat(2000)}` }],
    ["body", { html: "<p>Sent from my phone</p>", text: THREAT }],
    ["body", { text: THREAT.replaceAll(" ", ` ${"\u200b\u2800".repeat(3000)}`) }],
    ["quoted", { text: `On 3 May, al@x.example wrote:\n${THREAT}` }],
    ["quoted", { text: `> ${THREAT.replace(", ", ",\n> ")}` }],
    ["attachment", {
      files: [PROSE.repeat(500), PROSE, THREAT].map((content, at) => ({ name: `${at}.txt`, content })),
    }],
    ["attachment", { files: [{ name: "a.zip", content: zip([{ name: "b.html", content: `<p>${THREAT}` }]) }] }],
  ]
) {
  Deno.test(`a threat is found in the ${source} of ${JSON.stringify(message).slice(0, 40)}`, () => {
    const { intents, verdict } = analyse(message);
    assert.partialDeepStrictEqual(intents, [{ intent: "extortion", quote: THREAT, source }]);
    assert.notEqual(verdict.level, "low");
  });
}

Deno.test("hidden text, advice and fragments ask nothing", () => {
  assert.deepEqual(intentsOf({ html: `<p>Hello</p><p style="display:none">${ALERT}</p>` }), []);
  assert.deepEqual(intentsOf({ text: "We will never ask for your password by email.\n\nPayment method:\nCard" }), []);
});

Deno.test("a callback needs a phone number", () => {
  const text = "Your plan was renewed and $399 was charged. To cancel this charge, call our billing desk";
  assert.ok(intentsOf({ text: `${text} on +1 202 555 0147.` }).includes("callback"));
  assert.ok(!intentsOf({ text }).includes("callback"));
});

Deno.test("urgency and talk of attachments stay out of the intents", () => {
  assert.deepEqual(intentsOf({ text: "This is your final warning.\n\nOpen the attached file and enable macros." }), []);
});

Deno.test("a quote is defanged, and has no link", () => {
  const [{ quote }] = analyse({ text: `${ALERT.slice(0, -1)} at bank.example <https://a.example/x>.` }).intents;
  assert.equal(quote, `${ALERT.slice(0, -1)} at bank[.]example.`);
});

for (
  const disguised of [
    "p\u0430ssw\u043erd",
    "pass\u200bwo\u00adrd",
    "p a s s w o r d",
    "P.A.S.S.W.O.R.D",
    "passw0rd",
    "𝐩𝐚𝐬𝐬𝐰𝐨𝐫𝐝",
  ]
) {
  Deno.test(`${JSON.stringify(disguised)} reads as the plain word`, () => {
    assert.deepEqual(featuresOf(`your ${disguised} expires`), featuresOf("Your password expires"));
  });
}

Deno.test("a sentence whose letters are all spaced apart is read", () => {
  assert.deepEqual(intentsOf({ text: ALERT.split(" ").map((word) => [...word].join(" ")).join("   ") }), [
    "credentials",
  ]);
});

for (
  const [text, isRead] of [
    [
      "Szanowni Państwo, uprzejmie informujemy, że zebranie wspólnoty odbędzie się w przyszły czwartek wieczorem w świetlicy.",
      false,
    ],
    [
      "Уважаемые коллеги, напоминаем, что собрание состоится в следующий четверг вечером в большом зале библиотеки.",
      false,
    ],
    [
      "来週の木曜日の夕方に図書館の大きな部屋で会議を開きますので皆様どうぞご参加ください。資料は当日の受付でお配りします。会議の後には簡単な食事も用意しています。",
      false,
    ],
    [
      "Beste buren, de vergadering van de vereniging is volgende week donderdagavond in de grote zaal van de bibliotheek.",
      true,
    ],
  ]
) {
  Deno.test(`language_not_read is ${isRead ? "absent" : "given"} for ${text.slice(0, 12)}`, () => {
    assert.equal(signalIds({ text }).includes("language_not_read"), !isRead);
  });
}

Deno.test("text past the bound is said, and scores", () => {
  const { signals } = analyse({ text: PROSE.repeat(70_000) }).verdict;
  assert.partialDeepStrictEqual(signals, [{ id: "content_not_inspected", points: 25 }]);
});

Deno.test("any text gets an answer, from passages of bounded length", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom(ALERT, "\n", ". ", "> ", "a ".repeat(400), "\ud835"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = pieces.join("");
      assert.ok(passagesOf(text, { isWrapped: true }).every(({ length }) => length <= 320));
      EmlAnalysisSchema.parse(analyse({ text }));
    }),
    { seed: 1, numRuns: 100 },
  );
});
