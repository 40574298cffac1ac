import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Budget } from "../../../analysis/common/budget.ts";
import { Omissions } from "../../../analysis/common/omissions.ts";

const name = { en: "1,000 things", fr: "1 000 choses" };
const LIMIT = { amount: 1000, honest: 1500, name };

Deno.test("whatever the others ask, each item gets its share, and the total holds", () => {
  const demands = fc.array(fc.nat(3000), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(demands, (amounts) => {
      const budget = new Budget(), count = amounts.length;
      const got = amounts.map((amount, turn) => budget.share({ turn, count }).takeUpTo(LIMIT, amount));
      got.forEach((spent, turn) => assert.ok(spent >= Math.min(amounts[turn], Math.floor(500 / count))));
      assert.equal(budget.left(LIMIT), 1000 - got.reduce((sum, spent) => sum + spent));
      assert.ok(budget.left(LIMIT) >= 0);
    }),
    { seed: 1 },
  );
});

Deno.test("an item on its own may spend everything", () => {
  assert.equal(new Budget().share({ turn: 0, count: 1 }).left(LIMIT), 1000);
});

Deno.test("a refusal is said, and scores once the upload has asked for more than honest mail does", () => {
  const reports = [];
  const budget = new Budget((omission) => reports.push([omission.what.en, omission.excessive]));
  assert.equal(budget.share({ turn: 0, count: 2 }).take(LIMIT, 800), false);
  assert.equal(budget.share({ turn: 1, count: 2 }).take(LIMIT, 1001), false);
  const what = "what is past the limit of 1,000 things";
  assert.deepEqual(reports, [[what, false], [what, true]]);
});

Deno.test("a later notice does not undo an excess", () => {
  const omissions = new Omissions();
  omissions.add({ what: name, excessive: true });
  omissions.add({ what: name });
  assert.deepEqual(omissions.list, [{ what: name, excessive: true }]);
});
