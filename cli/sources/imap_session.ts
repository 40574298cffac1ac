/** One read-only connection to a folder. No error repeats the server's words, which may echo the password. */
import { ImapFlow } from "imapflow";
import type { ImapSettings } from "../settings.ts";
import type { ImapFolder } from "./imap_url.ts";

/** How long a server may stay silent. */
const PATIENCE_MS = 30_000;
/** Room for the UIDs of a million messages. */
const MAX_LINE_BYTES = 16 * 2 ** 20;
const EXPLANATIONS: [code: RegExp, explanation: string][] = [
  [/TIME_?D?OUT/i, "The server did not answer in time."],
  [/^ECONNREFUSED$/, "The server refused the connection."],
  [/^(?:ENOTFOUND|EAI_)/, "The server's name was not found."],
  [/ALTNAME/, "The server's certificate is for another name."],
  [/EXPIRED|NOT_YET_VALID/, "The server's certificate is out of date."],
  [/CERT|ISSUER|SIGNATURE/, "The server's certificate is not trusted. Name a private CA's file in DENO_CERT."],
  [/SSL|TLS/, "The server does not speak TLS on this port."],
  [/TooLarge|TooMany/, "The server's answer is too large."],
  [/Connection|Closed|ECONNRESET|EPIPE/, "The connection was lost."],
];

export interface SessionOptions extends ImapSettings {
  maxBytes: number;
  patienceMs?: number;
}

/** Trying again would not help, and could lock the account. */
export class Refusal extends Error {}

export class ImapSession {
  readonly client: ImapFlow;
  readonly #path: string[];
  readonly #variable: string;
  /** What broke the connection. The command under way only learns that it closed. */
  #cause: unknown;

  constructor({ host, port, secure, user, path }: ImapFolder, options: SessionOptions) {
    const { offline, secret, maxBytes, patienceMs = PATIENCE_MS } = options;
    if (offline && secure) throw new Refusal("EMLSCOPE_OFFLINE allows only imap:// on loopback.");
    if (!secret) throw new Refusal("Set EMLSCOPE_IMAP_PASSWORD or, for OAuth, EMLSCOPE_IMAP_TOKEN.");
    this.#path = path;
    this.#variable = "pass" in secret ? "EMLSCOPE_IMAP_PASSWORD" : "EMLSCOPE_IMAP_TOKEN";
    this.client = new ImapFlow({
      host,
      port,
      secure,
      doSTARTTLS: false,
      tls: { rejectUnauthorized: true },
      auth: { user, ...secret },
      logger: false,
      disableAutoIdle: true,
      disableAutoEnable: true,
      disableCompression: true,
      connectionTimeout: patienceMs,
      greetingTimeout: patienceMs,
      socketTimeout: patienceMs,
      maxLineLength: MAX_LINE_BYTES,
      maxResponseSize: maxBytes + MAX_LINE_BYTES,
    });
    this.client.on("error", (error: unknown) => this.#cause ??= error);
  }

  /** Opens the folder with EXAMINE, which keeps even \Recent as it is. Gives its UIDVALIDITY. */
  async open(): Promise<bigint> {
    try {
      await this.client.connect();
      return (await this.client.mailboxOpen(this.#path, { readOnly: true })).uidValidity;
    } catch (error) {
      const { authenticationFailed, responseStatus } = Object(error);
      if (authenticationFailed) throw new Refusal(`The login was refused. Check the user and ${this.#variable}.`);
      if (responseStatus && this.client.usable) throw new Refusal("No such folder, or this user may not read it.");
      throw error;
    }
  }

  explain(error: unknown): string {
    if (error instanceof Refusal) return error.message;
    const { code, responseStatus } = Object(this.#cause ?? error);
    if (responseStatus) return "The server refused a request.";
    return EXPLANATIONS.find(([pattern]) => pattern.test(code))?.[1] ?? "The connection failed.";
  }

  async logOut(): Promise<void> {
    // All has been read by now, so a failure loses nothing.
    await this.client.logout().catch(() => {});
  }

  [Symbol.dispose](): void {
    this.client.close();
  }
}
