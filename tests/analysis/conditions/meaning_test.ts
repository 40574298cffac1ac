import assert from "node:assert/strict";
import { evaluate } from "@marcbachmann/cel-js";
import { Trial } from "../../../analysis/conditions/mod.ts";
import { checkCondition } from "../../../analysis/contract.ts";
import { INPUT, outcomeOf } from "./input.ts";

const HOLDING = [
  `message.to.exists(t, t.address == "ap@norvane.example") && attachments.exists(a, size(a.entries) == 0)`,
  `attachments.exists(a, a.size > 4 && a.size < 5.5 && a.size == 5.0 && a.size % 2 == 1 && a.size * 0.5 == 2.5)`,
  `routing.hop_count == 0 && routing.hop_count in [0, 1] && routing["hop_count"] > -1`,
  `intents.exists(i, i.confidence == 1 && i.confidence > 0.5 && i.confidence / 2 == 0.5)`,
  `message.from.name == null && message.from.name != "x" && !has(message.from.name) && has(message.from.address)`,
  `(message.from.name + message.from.address).startsWith("billing@")`,
  `!authentication.spf.aligned && authentication.verified.spf.result == null`,
  `message.from.address.split("@")[1] == links[0].base_domain && message.from != message.to[0]`,
  `headers.exists(h, h.name.lowerAscii() == "x-mailer" && h.value in ["Quill"])`,
  `text.lowerAscii().matches(r"wire\\s+transfer") && ["x", "(?i:PLEASE)"].exists(p, text.matches(p))`,
  `"sender_colleague" in observations && observations.exists(o, o.startsWith("sender_"))`,
  `timestamp(message.date).getHours() == 22 && timestamp(message.date).getHours("Europe/Paris") == 23`,
  `links[9].host == "x" || true`,
];
for (const when of HOLDING) {
  Deno.test(`holds: ${when}`, async () => {
    assert.equal(await checkCondition(when), null);
    assert.deepEqual([outcomeOf(when), outcomeOf(`!(${when})`)], ["holds", "fails"]);
  });
}

const ON_NULL = [
  `message.from.name.contains("x")`,
  `message.reply_to.address.lowerAscii().trim().endsWith(".example")`,
  `message.reply_to.address.split("@")[1] == "x"`,
  `message.mailer.split(" ").exists(w, true)`,
  `message.mailer.matches("")`,
  `text.contains(message.mailer)`,
  `size(message.mailer) >= 0`,
  `routing.total_seconds + 1 < 60`,
  `authentication.spf.aligned`,
  `authentication.spf.aligned == false`,
];
for (const when of ON_NULL) Deno.test(`is false on a null: ${when}`, () => assert.equal(outcomeOf(when), "fails"));

const STANDARD = [
  `[1, 2, 3].filter(x, x > 1).map(x, x * 2) == [4, 6]`,
  `[1, 2, 3].map(x, x != 2, [x]) == [[1], [3]]`,
  `[1, 2].exists_one(x, x > 0)`,
  `[1, 2].all(x, [2, 3].exists(y, y == x + 1 && [5].all(x, x == 5)))`,
  `[1, 2].all(x, [1].map(y, y + x)[0] == 2)`,
  `[0, 1].exists(x, 1 / x == 1)`,
  `[0, 1].all(x, 1 / x == 2)`,
  `1 / 0 == 1 && false`,
  `cel.bind(a, "x" + "y", a + a) == "xyxy"`,
  `{"a": 1, "b": 2}.all(k, {"a": 1, "b": 2}[k] < 2)`,
  `"a" in {"a": 1} && {"a": 1}.a == 1 && {"a": 1} != {"a": 2} && size({"a": 1}) == 1`,
  `"a,b,,c".split(",") == ["a", "b", "", "c"] && "a,b,c".split(",", 2) == ["a", "b,c"]`,
  `"ab".split("") == ["a", "b"] && size("".split("")) == 0 && size("a".split(",", 0)) == 0`,
  `["a", "b"].join("-").upperAscii() == "A-B" && ["a"] + ["b"] == ["a", "b"]`,
  `size("é😀") == 2 && "abc".substring(1).indexOf("c") == 1 && "a" < "b"`,
  `(7 / 2 == 3 ? int("4") : 0) == 4 && string(1) == "1"`,
  `timestamp("2026-01-01T01:00:00Z") - timestamp("2026-01-01T00:00:00Z") == duration("1h")`,
];
for (const when of STANDARD) {
  Deno.test(`agrees with cel-js: ${when}`, () => assert.equal(outcomeOf(when), evaluate(when) ? "holds" : "fails"));
}

Deno.test("an error says its cause, and never quotes the message", () => {
  assert.equal(outcomeOf(`links[9].host == "x" || false`), "it reads an item that a list or a map does not have");
  assert.equal(outcomeOf(`int(message.subject) > 1`), "int(string) cannot be computed on this message");
  assert.match(outcomeOf(`timestamp(message.date).getHours("Nowhere") > 1`), /cannot be computed/);
  assert.match(outcomeOf(`["("].exists(p, text.matches(p))`), /pattern that is invalid/);
  assert.match(outcomeOf(`mesage.subject == ""`), /^its condition is faulty: unknown variable/);
});

Deno.test("the costly inputs are made only when read, and once", () => {
  const calls = [], note = (name, value) => () => (calls.push(name), value);
  const observations = { has: () => true, list: note("list", []) };
  const trial = new Trial({ ...INPUT, text: note("text", ""), headers: note("headers", []), observations });
  assert.equal(outcomeOf(`["sender_colleague"].all(id, id in observations) || text == ""`, {}, trial), "holds");
  assert.deepEqual(calls, []);
  assert.equal(outcomeOf(`text == "" && text.lowerAscii() == ""`, {}, trial), "holds");
  assert.deepEqual(calls, ["text"]);
});

Deno.test("an error of the analysis itself is not taken for the rule's", () => {
  const text = () => assert.fail("not the rule's");
  assert.throws(() => outcomeOf(`links.exists(l, text == "") || true`, { text }), /not the rule's/);
});
