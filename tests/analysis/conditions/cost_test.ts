import assert from "node:assert/strict";
import { Budget } from "../../../analysis/common/mod.ts";
import { SHARED_STEPS } from "../../../analysis/conditions/limits.ts";
import { Trial } from "../../../analysis/conditions/mod.ts";
import { INPUT, outcomeOf } from "./input.ts";

const LONG_TEXT = "a ".repeat(500_000);
const PADDED = {
  links: Array.from({ length: 1000 }, (_, index) => ({ ...INPUT.links[0], host: `h${index}.example` })),
  message: { ...INPUT.message, to: Array(500).fill({ name: null, address: "someone@norvane.example" }) },
  text: () => LONG_TEXT,
};
const CUBIC = `links.all(a, links.all(b, links.all(c, a.risk == c.risk || b.risk == c.risk)))`;

/** Applies `step` to `x` twenty-eight times. */
function repeated(first, step, last) {
  return `cel.bind(x, ${first}, ${`cel.bind(x, ${step}, `.repeat(28)}${last}${")".repeat(29)}`;
}

const COSTLY = [
  ["three nested loops", `${CUBIC} || true`, /too many steps/],
  ["a search of the text for each link", `links.exists(l, text.contains(l.host))`, /too many steps/],
  ["a doubled string", repeated(`"ab"`, "x + x", `x == ""`), /builds too much/],
  ["a doubled list", repeated("[1]", "x + x", "x == []"), /builds too much/],
  ["a string doubled by join", repeated(`"ab"`, "[x, x].join()", `x == ""`), /builds too much/],
  ["lists that share their halves", repeated("[1]", "[x, x]", "x == x"), /too many steps/],
  ["a table of all pairs", `size(links.map(a, links.map(b, [a, b]))) > 0`, /builds too much/],
  ["a text split into characters", `size(text.split("")) > 0`, /builds too much/],
  ["a failure at each turn", `links.exists(a, links.exists(b, int(a.host + b.host) > 0))`, /too many steps/],
  ["a long duration", `duration(text) > duration("1s")`, /too many steps/],
  ["a pattern taken from the text", `text.matches(text)`, /too many steps/],
];
for (const [name, when, reason] of COSTLY) {
  Deno.test(`a rule is stopped at ${name}`, () => assert.match(outcomeOf(when, PADDED), reason));
}

const ORDINARY = [
  `links.exists(l, message.to.exists(t, t.address.lowerAscii().endsWith(l.host)))`,
  `links.exists(a, links.exists(b, a.host == b.host && a.risk != b.risk))`,
  `links.exists(l, text.lowerAscii().contains("invoice") && l.risk == "danger")`,
  `text.matches("^(a| |a )*b$") || text.matches("a.*a.*[bc]")`,
];
for (const when of ORDINARY) {
  Deno.test(`padding does not stop ${when}`, () => assert.equal(outcomeOf(when, PADDED), "fails"));
}

Deno.test("thirty phrases are looked for, as they are written, in the longest text", () => {
  const text = () => `${LONG_TEXT.repeat(4)}$5 (a.b)`, phrases = Array(29).fill("a.a");
  const when = (last) => `${JSON.stringify([...phrases, last])}.exists(p, text.contains(p))`;
  assert.deepEqual([outcomeOf(when("$5 (a.b)"), { text }), outcomeOf(when("a|b"), { text })], ["holds", "fails"]);
});

Deno.test("a text of every character does not stop a pattern", () => {
  const all = Array.from({ length: 0xffff }, (_, code) => String.fromCharCode(code)).join("");
  const text = () => `${all.repeat(15)} Gift Card`;
  assert.equal(outcomeOf(`text.matches(r"(?i:\\b(gift ?cards?|wire\\s+transfer)\\b)")`, { text }), "holds");
});

Deno.test("costly rules use up the upload's shared steps, and leave each rule its own", () => {
  const budget = new Budget(() => assert.fail("nothing is reported"));
  const trial = () => new Trial({ ...INPUT, ...PADDED, budget });
  for (let count = 0; count < 5; count++) assert.match(outcomeOf(CUBIC, {}, trial()), /too many steps/);
  assert.ok(budget.left(SHARED_STEPS) < 100);
  assert.equal(outcomeOf(`links.exists(l, l.host == "h999.example")`, {}, trial()), "holds");
});
