import delegated from "tlds" with { type: "json" };

/** RFC 2606, 6762 and 7686, and ICANN's name for private use. */
const RESERVED = ["example", "test", "invalid", "localhost", "local", "onion", "internal"];

const TLDS: ReadonlySet<string> = new Set([...delegated, ...RESERVED]);

/** Whether the last label of a lower-case name is a top-level domain. */
export function hasKnownTld(name: string): boolean {
  const label = name.slice(name.lastIndexOf(".") + 1);
  return TLDS.has(label) || label.startsWith("xn--");
}
