/** The messages of an IMAP folder, each named by its UID. One at a time is in memory. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ImapFlow } from "imapflow";
import { DAY_MS } from "../../time.ts";
import { ImapSession, Refusal, type SessionOptions } from "./imap_session.ts";
import type { ImapFolder } from "./imap_url.ts";
import { type Mail, overLimit, type Progress, wholeMail } from "../../mailbox/mod.js";

/** Keeps a command under the 8,192 bytes of RFC 7162 §4. */
const BATCH_MESSAGES = 500;
/** Connections in a row that may fail with no message read. */
const MAX_FAILURES = 4;
const RETRY_PAUSE_MS = 250;

type Options = SessionOptions & { since?: Date; onProgress: Progress };

/** A lost connection is opened again, and the reading goes on from where it was. */
export async function* readImap(folder: ImapFolder, options: Options): AsyncGenerator<Mail> {
  options.onProgress(null);
  let backlog: Backlog | undefined;
  for (let failures = 0;; await sleep(failures * RETRY_PAUSE_MS)) {
    using session = new ImapSession(folder, options);
    const before = backlog?.unread.size;
    try {
      const validity = await session.open();
      backlog ??= new Backlog(await search(session.client, options.since), { ...options, name: folder.name, validity });
      if (validity !== backlog.options.validity) throw new Refusal("The server renumbered the folder.");
      yield* backlog.read(session.client);
      return await session.logOut();
    } catch (error) {
      const reason = session.explain(error);
      if (!backlog) throw new Error(reason);
      if (backlog.unread.size === 0) return;
      failures = backlog.unread.size === before ? failures + 1 : 1;
      if (error instanceof Refusal || failures === MAX_FAILURES) throw new Error(`${reason} ${backlog.describe()}`);
      // Some servers hang up on a message that they cannot read. It must not hold back the others.
      if (failures > 1) yield* backlog.dropAwaited(reason);
      backlog.awaited = undefined;
    }
  }
}

async function search(client: ImapFlow, since?: Date): Promise<number[]> {
  // SINCE counts whole days in the server's zone (RFC 9051 §6.4.4), so the exact time is checked later.
  const query = since ? { since: new Date(Math.max(since.getTime() - DAY_MS, DAY_MS)) } : { all: true };
  const uids = await client.search(query, { uid: true });
  if (!uids) throw client.usable ? new Refusal("The server refused to list the folder.") : new Error("Disconnected");
  return uids.sort((a, b) => a - b);
}

/** What remains to be read, from one connection to the next. */
class Backlog {
  readonly unread: Set<number>;
  /** The message that the server is sending, when it was asked for one alone. */
  awaited?: number;

  constructor(readonly uids: number[], readonly options: Options & { name: string; validity: bigint }) {
    this.unread = new Set(uids);
  }

  async *read(client: ImapFlow): AsyncGenerator<Mail> {
    // Batches start at one message, so that after a failure the one at fault is soon alone.
    for (let size = 1; this.unread.size > 0; size = Math.min(size * 4, BATCH_MESSAGES)) {
      const batch = this.unread.values().take(size).toArray();
      yield* this.#sift(client, batch);
      yield* this.#download(client, batch.filter((uid) => this.unread.has(uid)));
    }
  }

  *dropAwaited(reason: string): Generator<Mail> {
    const uid = this.awaited;
    if (uid !== undefined && this.unread.has(uid)) yield { name: this.#take(uid), error: new Error(reason) };
  }

  describe(): string {
    const [first] = this.unread;
    return `Not read: ${this.unread.size} of ${this.uids.length} messages, from UID ${first} on.`;
  }

  /** Takes out what is too old or too large, before it is downloaded. */
  async *#sift(client: ImapFlow, batch: number[]): AsyncGenerator<Mail> {
    const { maxBytes, since } = this.options;
    const query = { uid: true, size: true, internalDate: since !== undefined };
    for await (const { uid, size = 0, internalDate } of client.fetch(batch, query, { uid: true })) {
      if (!this.unread.has(uid)) continue;
      if (since && internalDate && new Date(internalDate) < since) this.#take(uid);
      else if (size > maxBytes) yield overLimit({ name: this.#take(uid), maxBytes });
    }
  }

  async *#download(client: ImapFlow, batch: number[]): AsyncGenerator<Mail> {
    if (batch.length === 0) return;
    const { maxBytes } = this.options;
    if (batch.length === 1) this.awaited = batch[0];
    // This is BODY.PEEK. It has a length, because some servers only estimate sizes.
    const query = { uid: true, source: { start: 0, maxLength: maxBytes + 1 } };
    for await (const { uid, source } of client.fetch(batch, query, { uid: true })) {
      if (!source || !this.unread.has(uid)) continue;
      const reading = { name: this.#take(uid), maxBytes };
      yield source.length > maxBytes ? overLimit(reading) : await wholeMail([source], reading);
    }
    if (!client.usable) throw new Error("Disconnected");
    this.awaited = undefined;
    for (const uid of batch.filter((uid) => this.unread.has(uid))) {
      yield { name: this.#take(uid), error: new Error("The server did not send it. It may have been removed.") };
    }
  }

  /** Counts a message as dealt with, and gives its name. */
  #take(uid: number): string {
    this.unread.delete(uid);
    this.options.onProgress(1 - this.unread.size / this.uids.length);
    return `${this.options.name}#${uid}`;
  }
}
