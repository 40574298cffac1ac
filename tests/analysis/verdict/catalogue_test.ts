import assert from "node:assert/strict";
import { RULES } from "../../../analysis/verdict/mod.ts";
import { analyse, signalIds } from "../../support/analyse.ts";
import { CASES } from "./cases/mod.ts";

Deno.test("every signal has its own id, a case that fires it and a look-alike that does not", () => {
  assert.deepEqual(RULES.map(({ id }) => id).sort(), Object.keys(CASES).sort());
  for (const [id, { fires, spares }] of Object.entries(CASES)) {
    assert.ok(Object.keys(fires).length && Object.keys(spares).length, id);
  }
});

Deno.test("every signal is worded in both languages, and one that scores names its techniques", () => {
  for (const { id, label, description, cases, attack } of RULES) {
    assert.notEqual(label.en, label.fr, id);
    assert.notEqual(description.en, description.fr, id);
    assert.ok(attack.every((technique) => /^T\d{4}(\.\d{3})?$/.test(technique)), id);
    assert.ok(attack.length || cases.every(({ weight }) => weight === "context"), id);
  }
});

for (const [id, { fires, spares }] of Object.entries(CASES)) {
  for (const [name, [points, message]] of Object.entries(fires)) {
    Deno.test(`${id} fires on ${name}`, () => {
      const { signals } = analyse(message, message.options).verdict;
      const signal = signals.find((found) => found.id === id);
      assert.equal(signal?.points, points, JSON.stringify(signals.map((found) => found.id)));
      assert.ok(signal.evidence.length);
      for (const text of signal.evidence) assert.doesNotMatch(text, /https?:\/\/|\w\.example\b|undefined|\bnull\b/);
    });
  }
  for (const [name, message] of Object.entries(spares)) {
    Deno.test(`${id} spares ${name}`, () => assert.ok(!signalIds(message, message.options).includes(id)));
  }
}
