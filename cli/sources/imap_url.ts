import { isIPv4 } from "node:net";

export interface ImapFolder {
  /** The URL as it is shown. */
  name: string;
  secure: boolean;
  user: string;
  host: string;
  port: number;
  /** Outermost first. Each server has its own separator. */
  path: string[];
}

const IMAP_URL = /^(imaps?):\/\/([^/]+)@(\[[\da-f:]+\]|[\p{L}\p{N}_.-]+)(?::(\d{1,5}))?(?:\/([^?]*))?$/iu;
const EXPECTED = "Expected imaps://user@host[:port]/Folder.";

/** Any scheme counts, so that a mistyped one does not come back, with its password, as a missing file. */
export function isUrl(text: string): boolean {
  return /^(?:imaps?:|[a-z][a-z\d+.-]+:\/\/)/i.test(text);
}

/** No error quotes the text, which may hold a password. */
export function parseImapUrl(text: string): ImapFolder {
  // Up to the last at sign, because a password may hold any character.
  if (/^[^:]*:.*(?::|%3a).*@/is.test(text)) {
    throw new Error(
      "A URL must not hold a password: set EMLSCOPE_IMAP_PASSWORD. In a folder's name, write an at sign as %40.",
    );
  }
  const [, scheme, user, writtenHost, writtenPort, folder = ""] = IMAP_URL.exec(text) ?? [];
  if (!scheme) throw new Error(EXPECTED);
  const secure = scheme.toLowerCase() === "imaps", port = Number(writtenPort ?? (secure ? 993 : 143));
  if (port < 1 || port > 65_535) throw new Error(EXPECTED);
  const host = writtenHost.toLowerCase().replace(/^\[|\]$/g, "");
  if (!secure && !isLoopback(host)) throw new Error("Plain imap:// is for loopback only. Use imaps://.");
  const levels = folder.split("/").filter(Boolean);
  if (levels.length === 0) levels.push("INBOX");
  return {
    name: `${scheme.toLowerCase()}://${user}@${writtenHost}${writtenPort ? `:${port}` : ""}/${levels.join("/")}`,
    secure,
    user: decode(user),
    // No resolver gets a say in where a password goes unencrypted.
    host: !secure && host === "localhost" ? "127.0.0.1" : host,
    port,
    path: levels.map(decode),
  };
}

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Error("The URL is not percent-encoded UTF-8. Write a percent sign as %25.");
  }
}
