export interface HeaderValue {
  /** In lower case. */
  value: string;
  /** By lower-case name. */
  parameters: Map<string, string>;
}

/** Splits a header such as Content-Type into its value and parameters (RFC 9110 §5.6.6). */
export function parseHeaderValue(header: string): HeaderValue {
  const parameters = new Map<string, string>();
  for (const [, name, quoted, token] of header.matchAll(/;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/g)) {
    // Some clients send Windows paths unescaped, so other backslashes stay.
    parameters.set(name.toLowerCase(), quoted?.replace(/\\(["\\])/g, "$1") ?? token.trim());
  }
  return { value: header.split(";", 1)[0].trim().toLowerCase(), parameters };
}
