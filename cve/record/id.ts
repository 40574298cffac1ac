const CVE_ID = /^CVE-\d{4}-\d{4,19}$/;

/** The longest sequence number that `idToNumber` can hold. Real ones have up to seven digits. */
export const MAX_SEQUENCE_DIGITS = 10;
/** What one year spans in `idToNumber`. */
export const YEAR_SPAN = 10 ** (MAX_SEQUENCE_DIGITS + 1);

/** The id in upper case, or null when it is malformed. */
export function parseCveId(text: string): string | null {
  const id = text.toUpperCase();
  return CVE_ID.test(id) ? id : null;
}

export function isStorableId(id: string): boolean {
  return CVE_ID.test(id) && id.length <= "CVE-0000-".length + MAX_SEQUENCE_DIGITS;
}

/** A storable id as one number, in numeric order. The leading 1 keeps the sequence's zeros. */
export function idToNumber(id: string): number {
  return Number(id.slice(4, 8)) * YEAR_SPAN + Number(`1${id.slice(9)}`);
}

export function numberToId(number: number): string {
  return `CVE-${String(Math.floor(number / YEAR_SPAN)).padStart(4, "0")}-${String(number % YEAR_SPAN).slice(1)}`;
}
