import assert from "node:assert/strict";
import * as fc from "fast-check";
import { defangEmail, defangHost, defangText, defangUrl } from "../../../analysis/common/defang.ts";

for (
  const [defang, input, expected] of [
    [defangUrl, "https://a.example/x.html", "hxxps://a[.]example/x.html"],
    [defangUrl, "http://me@a.example:81/", "hxxp://me[@]a[.]example:81/"],
    [defangUrl, "http://[2001:db8::1]:81/", "hxxp://[2001[:]db8[:][:]1]:81/"],
    [defangUrl, "https://a.example/?u=http://b.example/", "hxxps://a[.]example/?u=hxxp://b[.]example/"],
    [defangUrl, "javascript:go()", "javascript[:]go()"],
    [defangUrl, "file://a.example/share", "file[:]//a[.]example/share"],
    [defangHost, "192.0.2.1", "192[.]0[.]2[.]1"],
    [defangHost, "2001:db8::1", "2001[:]db8[:][:]1"],
    [defangEmail, "first.last@a.example", "first.last[@]a[.]example"],
    [defangText, "See https://a.example/x, or b.com.", "See hxxps://a[.]example/x, or b[.]com."],
    [defangText, "«me@a.example» at 192.0.2.1", "«me[@]a[.]example» at 192[.]0[.]2[.]1"],
    [defangText, "from 2001:db8::1 at 10:30:00", "from 2001[:]db8[:][:]1 at 10:30:00"],
    [defangText, "invoice.pdf.exe v2.0, 3 @ 4.50. Data: none", "invoice.pdf.exe v2.0, 3 @ 4.50. Data: none"],
    [defangText, "a\u202eb\x1b\n", "a<U+202E>b<U+001B><U+000A>"],
    [defangText, "ms-msdt:/id and app://open", "ms-msdt[:]/id and app[:]//open"],
  ] as const
) {
  Deno.test(`${defang.name}() gives ${expected}`, () => {
    assert.equal(defang(input), expected);
    assert.equal(defang(expected), expected);
  });
}

Deno.test("defangText() is idempotent and leaves no web scheme", async () => {
  const part = fc.constantFrom(..."http https: :// . com a www. @ 1 192.0.2.1 / : data: \u202e é".split(" "), " ");
  await fc.assert(
    fc.property(fc.array(part), (parts) => {
      const once = defangText(parts.join(""));
      assert.equal(defangText(once), once);
      assert.doesNotMatch(once, /https?:|\u202e/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
