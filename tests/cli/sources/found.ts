import { findMail } from "../../../cli/sources/mod.ts";

export const note = (subject, body = "Hello.") => `From: a@corp.example\r\nSubject: ${subject}\r\n\r\n${body}\r\n`;
export const SEPARATOR = "From a@corp.example Mon Jan  5 10:00:00 2026\n";

/** Each message as `name: subject`, or as `name! error`. */
export function describe({ name, bytes, error }, prefix = "") {
  const short = name.replace(prefix, "");
  return error ? `${short}! ${error.message}` : `${short}: ${/Subject: (.*)/.exec(new TextDecoder().decode(bytes))[1]}`;
}

export function find(paths, options = {}) {
  return findMail(paths, { environment: {}, maxBytes: 2 ** 20, ...options });
}

export function found(paths, { prefix, ...options } = {}) {
  return Array.fromAsync(find(paths, options), (mail) => describe(mail, prefix));
}
