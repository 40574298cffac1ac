import assert from "node:assert/strict";
import { analyse } from "../../../support/analyse.ts";

const MEET = "https://meet.example/a,b";

for (
  const [line, expected] of [
    [`CONFERENCE;VALUE=URI;LABEL="Join: video":${MEET}`, [MEET]],
    ["X-VENDOR-JOIN-URL:https://meet.exa\r\n\tmple/a\\,b", [MEET]],
    [`X-VENDOR-PLACES:[{"uri":"${MEET}"}]`, [MEET]],
    [`LOCATION;ALTREP="${MEET}":Room 2`, [MEET]],
    [`STYLED-DESCRIPTION;FMTTYPE=text/html:<a href="${MEET}">Join</a>`, [MEET]],
    ["CONFERENCE;VALUE=URI:tel:+1-202-555-0100", []],
    ["TZURL:https://zones.example/Paris", []],
  ]
) {
  Deno.test(`the links of an invitation's ${/^[\w-]+/.exec(line)} (${expected.length})`, () => {
    const content = `BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\n${line}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n`;
    assert.deepEqual(analyse({ files: [{ name: "invite.ics", content }] }).links.map(({ url }) => url), expected);
  });
}

for (const [count, isFound] of [[3000, true], [40_000, false]]) {
  Deno.test(`${count} comments before a link to a program do not silence the verdict`, () => {
    const padding = Array.from({ length: count }, (_, i) => `COMMENT:${i}\n`).join("");
    const content = `BEGIN:VCALENDAR\n${padding}URL:http://192.0.2.9/plan.pdf.exe\nEND:VCALENDAR\n`;
    const { links, verdict } = analyse({ files: [{ name: "invite.ics", content }] });
    assert.equal(links.length, isFound ? 1 : 0);
    assert.notEqual(verdict.level, "low");
  });
}
