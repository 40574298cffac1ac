import assert from "node:assert/strict";
import { z } from "zod";
import { VARIABLES } from "../../../analysis/conditions/shapes.ts";
import { checkCondition, EmlAnalysisSchema } from "../../../analysis/contract.ts";

const FAULTS = [
  ["", /^syntax error/],
  [`message.subject = "x"`, /^syntax error at character 17/],
  [`message.subject`, /true or false, and is of type string/],
  [`links.exists(l, l.host)`, /test of exists\(\) must be true or false/],
  [`atachments == []`, /variable "atachments": the nearest is "attachments"/],
  [`attachments.exists(a, a.entries.exists(e, e.nmae == ""))`, /field "nmae": the nearest is "name"/],
  [`message.reply_to.domain == ""`, /field "domain": use name, address/],
  [`has(message.constructor)`, /unknown field/],
  [`links.host == ""`, /list<object> has no field "host"/],
  [`headers["From"] == ""`, /use headers.exists/],
  [`routing.hop_count == "1"`, /int and string are different types/],
  [`"x" in text`, /use contains/],
  [`links.exists(l, l.flags.contains("x"))`, /there is no list<string>.contains\(string\): use "in"/],
  [`text.toLowerCase() == ""`, /"lowerAscii"|use lowerAscii/],
  [`text.substring("a") == ""`, /there is no string.substring\(string\)/],
  [`links.exists(true)`, /takes a name and an expression/],
  [`"sender_coleague" in observations`, /the nearest is "sender_colleague"/],
  [`text.matches("(?i)wire")`, /no \(\?i\): write \(\?i:\.\.\.\), or match on x.lowerAscii/],
  [`text.matches("(a")`, /^invalid pattern: Unterminated group/],
  [`text.matches("\\d")`, /raw string/],
  [`text.matches("\\bwire")`, /backspace/],
  [`text.matches(r"\\p{L}")`, /patterns have no \\p/],
  [`text.matches(r"(a)\\1")`, /refer back/],
  [`text.matches("a(?!b)")`, /look ahead/],
  [`text.matches("((){999}){999}")`, /too large/],
  [`text.matches("${"(".repeat(900)}${")".repeat(900)}")`, /nested too deeply/],
  [Array(51).fill(`text.matches("a")`).join("||"), /more than 50 patterns/],
  [`text == "${"a".repeat(8000)}"`, /limit is 8000/],
  [`${"9".repeat(30)} > 1`, /64 bits/],
  [`${"(".repeat(100)}true${")".repeat(100)}`, /nested too deeply/],
  [`${"!".repeat(7900)}true`, /nested too deeply/],
  [Array(300).fill("true").join("||"), /nested too deeply/],
];
for (const [when, expected] of FAULTS) {
  Deno.test(`checkCondition() refuses "${when.slice(0, 60)}"`, async () => {
    const fault = await checkCondition(when);
    assert.match(fault, expected);
    assert.doesNotMatch(fault, /\n/);
  });
}

function shapeOf(schema) {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return shapeOf(schema.unwrap());
  if (schema instanceof z.ZodArray) return { list: shapeOf(schema.element) };
  if (schema instanceof z.ZodObject) {
    return { fields: Object.fromEntries(Object.entries(schema.shape).map(([name, field]) => [name, shapeOf(field)])) };
  }
  const { type } = z.toJSONSchema(schema);
  return { integer: "int", number: "double", boolean: "bool" }[type] ?? type;
}

Deno.test("the variables have the shapes of the API's analysis", () => {
  const { text: _text, observations: _observations, ...shared } = VARIABLES;
  for (const [name, shape] of Object.entries(shared)) assert.deepEqual(shape, shapeOf(EmlAnalysisSchema.shape[name]));
});
