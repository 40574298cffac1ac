import { tokenize } from "./header_syntax.ts";

/** A date and its comments fit several times over. */
const MAX_DATE_LENGTH = 200;

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** Hours east of UTC. Names with several meanings (IST) are left out, apart from those that RFC 5322 §4.3 fixes. */
const ZONE_HOURS = new Map(
  ([
    [-10, "hst"],
    [-9, "akst"],
    [-8, "pst akdt"],
    [-7, "pdt mst"],
    [-6, "mdt cst"],
    [-5, "cdt est"],
    [-4, "edt"],
    [-3, "brt adt"],
    [1, "cet met mez bst west"],
    [2, "cest mest mesz eet sast"],
    [3, "eest msk"],
    [4, "msd"],
    [8, "hkt sgt awst"],
    [9, "jst kst"],
    [9.5, "acst"],
    [10, "aest"],
    [11, "aedt"],
    [12, "nzst"],
    [13, "nzdt"],
  ] as const).flatMap(([hours, names]) => names.split(" ").map((name) => [name, hours] as const)),
);

const MONTH_ABBREVIATIONS = "JanFebMarAprMayJunJulAugSepOctNovDec";
const USUAL_FORM =
  /^\s*(?:[A-Z][a-z]{2}, +)?(\d\d?) (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) (\d{4}) ([01]\d|2[0-3]):([0-5]\d):([0-5]\d) ([+-])(0\d|1[0-4])([0-5]\d)(?: \([A-Z]{2,5}\))?$/;
const TIME = /(?<![\d:+-])(\d{1,2}) ?: ?(\d{1,2})(?: ?: ?(\d{1,2})(?:\.\d+)?)?(?: ?([ap])m\b)?/;
const DOTTED_TIME = /(?<= )(\d{1,2})\.(\d\d)\.(\d\d)(?!\d)/;
const ISO_DAY = /(?<!\d)(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)/;
const OFFSET = /(?:^| |gmt|utc?)([+-])(\d\d?):?(\d\d)?(?!\d)/;

/**
 * Reads RFC 5322 dates with their obsolete forms, asctime and ISO 8601. Returns null for anything else.
 * A missing or unknown zone is UTC (RFC 5322 §4.3), so the result never depends on the machine.
 */
export function parseMailDate(value: string): Date | null {
  const usual = value.length < MAX_DATE_LENGTH && USUAL_FORM.exec(value);
  return usual ? readUsualForm(usual) : readAnyForm(value);
}

function readUsualForm([, day, name, year, hour, minute, second, sign, zoneHour, zoneMinute]: string[]): Date | null {
  const date = midnight([+year, MONTH_ABBREVIATIONS.indexOf(name) / 3, +day]);
  const offset = (sign === "-" ? -1 : 1) * (+zoneHour * 60 + +zoneMinute);
  return date && new Date(date.getTime() + ((+hour * 60 + +minute - offset) * 60 + +second) * 1000);
}

function readAnyForm(value: string): Date | null {
  const words = tokenize(value.slice(0, MAX_DATE_LENGTH).toLowerCase()).filter(({ kind }) => kind === "word");
  const text = words.map((word) => word.text).join(" ").replaceAll('"', "");
  const time = TIME.exec(text) ?? DOTTED_TIME.exec(text);
  if (!time) return null;
  const after = text.slice(time.index + time[0].length);
  const day = readDay(text.slice(0, time.index), after);
  const offset = zoneMinutes(after);
  if (!day || offset === null) return null;

  const hour = time[4] && +time[1] <= 12 ? +time[1] % 12 + (time[4] === "p" ? 12 : 0) : +time[1];
  const [minute, second] = [+time[2], +(time[3] ?? 0)];
  if (hour > 23 || minute > 59 || second > 60) return null;
  return new Date(day.getTime() + ((hour * 60 + minute - offset) * 60 + second) * 1000);
}

function readDay(beforeTime: string, afterTime: string): Date | null {
  const iso = ISO_DAY.exec(beforeTime);
  if (iso) return midnight([+iso[1], +iso[2] - 1, +iso[3]]);
  // The last match, since the French for Tuesday is also "mar".
  const month = (beforeTime.match(/[a-z]{3,}/g) ?? [])
    .map((word) => MONTHS.findIndex((name) => name.startsWith(word))).findLast((index) => index >= 0);
  const numbers: string[] = beforeTime.match(/\d+/g) ?? [];
  // asctime puts the year after the time.
  const year = numbers[1] ?? /(?:^| )(\d{4})(?!\d)/.exec(afterTime)?.[1];
  if (month === undefined || !year || year.length < 2 || numbers.length > 2) return null;
  const century = year.length > 3 ? 0 : +year < 50 ? 2000 : 1900;
  return midnight([century + +year, month, +numbers[0]]);
}

function midnight([year, month, day]: [number, number, number]): Date | null {
  const date = new Date(Date.UTC(year, month, day));
  return year >= 1900 && year < 9999 && date.getUTCMonth() === month && date.getUTCDate() === day ? date : null;
}

function zoneMinutes(text: string): number | null {
  const offset = OFFSET.exec(text);
  if (!offset) return (ZONE_HOURS.get(/[a-z]+/.exec(text)?.[0] ?? "") ?? 0) * 60;
  const [hours, minutes] = [+offset[2], +(offset[3] ?? 0)];
  return hours > 23 || minutes > 59 ? null : (offset[1] === "-" ? -1 : 1) * (hours * 60 + minutes);
}
