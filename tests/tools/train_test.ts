import assert from "node:assert/strict";
import { join } from "node:path";
import { LABELS } from "../../analysis/language/labels.ts";
import { IntentModel } from "../../analysis/language/model.ts";
import { isWholeModel } from "../../analysis/language/weights_file.ts";
import { Reader } from "../../analysis/language/reader.ts";
import { ROOT_FOLDER } from "../../assets.ts";
import { fit } from "../../tools/train/fit.ts";
import { pack } from "../../tools/train/pack.ts";
import { readSentences } from "../../tools/train/sentences.ts";

const sentences = readSentences(join(ROOT_FOLDER, "training"));
const few = sentences.filter(({ language, label }) => language === "nl" && ["none", "prize"].includes(label));

Deno.test("each language has 1,200 examples or more, and some of every label", () => {
  const byLanguage = Map.groupBy(sentences, ({ language }) => language);
  assert.deepEqual([...byLanguage.keys()], ["de", "en", "es", "fr", "it", "nl", "pt"]);
  for (const [language, own] of byLanguage) {
    assert.ok(own.length >= 1200, language);
    assert.deepEqual(new Set(own.map(({ label }) => label)), new Set(LABELS), language);
  }
});

Deno.test("training twice gives the same file, which reads what it learned", () => {
  const [first, second] = [1, 2].map(() => pack(fit(few, ["Tot donderdag."])));
  assert.deepEqual(first, second);
  assert.ok(isWholeModel(first));
  const reader = new Reader(new IntentModel(first.buffer));
  reader.read({ text: "Gefeliciteerd, u heeft een prijs gewonnen!", source: "body", isWrapped: false });
  assert.deepEqual(Object.keys(reader.readings), ["prize"]);
});

Deno.test("a word that only the honest mail holds leaves no feature", () => {
  assert.deepEqual(fit(few, ["Zebulon Quarkwright", "Zebulon again"]).features, fit(few, []).features);
});

Deno.test("a faulty line is refused with its place", () => {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.writeTextFileSync(join(folder, "en.tsv"), "none\tHello\r\nprice\tYou won\r\n");
    assert.throws(() => readSentences(folder), /en\.tsv, line 2: "price" is not a label/);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});
