import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Lexicon, UNKNOWN } from "../../../analysis/common/lexicon.ts";

Deno.test("a lexicon finds exactly its words, in any case and inside a text", () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(word("ab:é")), word("abAB:\x1aé"), (words, sought) => {
      const lexicon = new Lexicon(words), id = lexicon.idOf(`a${sought}b`, 1, 1 + sought.length);
      if (words.includes(sought.toLowerCase())) assert.equal(lexicon.words[id], sought.toLowerCase());
      else assert.equal(id, UNKNOWN);
    }),
    { seed: 1, numRuns: 500 },
  );
});
