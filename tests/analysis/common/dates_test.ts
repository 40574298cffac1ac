import assert from "node:assert/strict";
import { parseMailDate } from "../../../analysis/common/dates.ts";

for (
  const [name, value, expected] of [
    ["RFC 5322", "Tue, 3 Mar 2026 10:20:30 +0100", "2026-03-03T09:20:30"],
    ["no weekday or seconds", "3 Mar 2026 10:20 -0330", "2026-03-03T13:50:00"],
    ["two-digit year", "3 Mar 99 10:20:30 EST", "1999-03-03T15:20:30"],
    ["three-digit year", "3 Mar 103 10:20:30 GMT", "2003-03-03T10:20:30"],
    ["European zone name", "Fri, 3 Jul 2026 10:20:30 CEST", "2026-07-03T08:20:30"],
    ["no zone is UTC", "3 Mar 2026 10:20:30", "2026-03-03T10:20:30"],
    ["offset after GMT", "3 Mar 2026 10:20:30 GMT+2", "2026-03-03T08:20:30"],
    ["comments anywhere", "3 (a (b) 4) Mar 2026 10 : 20 : 30 +0000 (PST)", "2026-03-03T10:20:30"],
    ["twelve-hour clock", "Tuesday, March 3, 2026 12:20 AM", "2026-03-03T00:20:00"],
    ["a date in asctime form is not replaced by the present time", "Tue Jul 24 18:55:07 2007", "2007-07-24T18:55:07"],
    ["asctime with a zone", "Tue Jul 24 18:55:07 PDT 2007", "2007-07-25T01:55:07"],
    ["a folded date is not read as the year 1916", "Thu, 3\r\n Mar 2016\r\n\t16:20:30 +0000", "2016-03-03T16:20:30"],
    ["ISO 8601", "2026-03-03T10:20:30.5+02:00", "2026-03-03T08:20:30"],
    ["SendGrid", "2026-03-03 10:20:30.123456789 +0000 UTC m=+1234.56", "2026-03-03T10:20:30"],
    ["an unreadable Date is null", "soon 1", null],
    ["no such day", "30 Feb 2026 10:20:30 +0000", null],
    ["no such hour", "3 Mar 2026 25:20:30 +0000", null],
    ["no such zone", "3 Mar 2026 10:20:30 +9999", null],
    ["no year", "3 Mar 10:20:30", null],
    ["empty", "", null],
  ]
) {
  Deno.test(`parseMailDate(): ${name}`, () => {
    assert.equal(parseMailDate(value!)?.toISOString() ?? null, expected && `${expected}.000Z`);
  });
}
