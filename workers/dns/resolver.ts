import { type Answer, keyOf, type Question } from "../../analysis/contract.ts";
import type { Reply } from "./query.ts";
import { type DnsServer, ServerHealth, SilentServer, systemServers } from "./servers.ts";

const MAX_CACHE_ENTRIES = 4096;
const MAX_CACHED_REPLY_BYTES = 4096;
const MAX_TTL_SECONDS = 3600;
const ABSENCE_TTL_SECONDS = 60;
/** Each holds a socket. */
const MAX_OPEN_QUERIES = 256;
const ATTEMPTS = 3;
const DEFAULT_ATTEMPT_MS = 1500;

export interface DnsSettings {
  offline: boolean;
  /** Empty for the system's. */
  servers: readonly DnsServer[];
  attemptMs?: number;
}

/** Answers from a bounded cache, and sends one query for all who ask the same thing at once. */
export class Resolver {
  #settings: DnsSettings;
  /** Oldest first. */
  #cache = new Map<string, { answer: Answer; expiresAt: number }>();
  #open = new Map<string, Promise<Answer>>();
  #health = new ServerHealth();

  constructor(settings: DnsSettings) {
    this.#settings = settings;
  }

  /** Never rejects. */
  resolve(question: Question): Promise<Answer> {
    if (this.#settings.offline) return Promise.resolve({ trouble: "offline mode forbids lookups" });
    const key = keyOf(question);
    const cached = this.#cache.get(key);
    if (cached && cached.expiresAt > Date.now()) return Promise.resolve(cached.answer);
    let answer = this.#open.get(key);
    if (answer) return answer;
    if (this.#open.size >= MAX_OPEN_QUERIES) return Promise.resolve({ trouble: "too many lookups are under way" });
    answer = this.#ask(question)
      .then((reply) => this.#remember(key, reply), (error) => ({ trouble: String(error.message) }))
      .finally(() => this.#open.delete(key));
    this.#open.set(key, answer);
    return answer;
  }

  async #ask(question: Question): Promise<Reply> {
    // On first use, so that a server which never verifies does not pay for it at each start.
    const { query } = await import("./query.ts");
    const { servers: chosen, attemptMs: timeoutMs = DEFAULT_ATTEMPT_MS } = this.#settings;
    const servers = this.#health.order(chosen.length ? chosen : systemServers());
    if (!servers.length) throw new Error("no name server is known: set EMLSCOPE_DNS_SERVERS");
    for (let attempt = 0;; attempt++) {
      const server = servers[attempt % servers.length];
      try {
        const reply = await query(question, { server, timeoutMs });
        this.#health.note(server, { isSilent: false });
        return reply;
      } catch (error) {
        this.#health.note(server, { isSilent: error instanceof SilentServer });
        if (attempt + 1 === ATTEMPTS) throw error;
      }
    }
  }

  #remember(key: string, { answer, ttlSeconds, bytes }: Reply): Answer {
    this.#cache.delete(key);
    if (bytes > MAX_CACHED_REPLY_BYTES) return answer;
    if (this.#cache.size >= MAX_CACHE_ENTRIES) this.#cache.delete(this.#cache.keys().next().value!);
    const seconds = ttlSeconds === Infinity ? ABSENCE_TTL_SECONDS : Math.min(ttlSeconds, MAX_TTL_SECONDS);
    this.#cache.set(key, { answer, expiresAt: Date.now() + seconds * 1000 });
    return answer;
  }
}
