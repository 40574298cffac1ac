const DNS_PORT = 53;
/** After this, a silent server gets its place in the list back. */
const SILENCE_MEMORY_MS = 5 * 60_000;
const HOST_AND_PORT = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;

export interface DnsServer {
  host: string;
  port: number;
}

/** A server gave no reply at all, which says more of the server than of the name. */
export class SilentServer extends Error {}

/** Remembers which servers were silent, so that each lookup does not wait for them again. */
export class ServerHealth {
  #silentAt = new Map<string, number>();

  /** The healthy ones as they were listed, then the silent ones, the latest last. */
  order(servers: readonly DnsServer[], now = Date.now()): DnsServer[] {
    const forgottenAt = now - SILENCE_MEMORY_MS;
    const rank = (server: DnsServer) => Math.max(this.#silentAt.get(addressOf(server)) ?? 0, forgottenAt);
    return servers.toSorted((a, b) => rank(a) - rank(b));
  }

  note(server: DnsServer, { isSilent }: { isSilent: boolean }): void {
    if (isSilent) this.#silentAt.set(addressOf(server), Date.now());
    else this.#silentAt.delete(addressOf(server));
  }
}

function addressOf({ host, port }: DnsServer): string {
  return `${host} ${port}`;
}

/** Reads `host`, `host:port`, an IPv6 address, or one in brackets with a port. */
export function parseDnsServer(text: string): DnsServer | null {
  const [, ipv6, name, port = DNS_PORT] = HOST_AND_PORT.exec(URL.canParse(`http://[${text}]`) ? `[${text}]` : text) ??
    [];
  const host = ipv6 ?? (name === "localhost" ? "127.0.0.1" : name);
  return host && Number(port) >= 1 && Number(port) <= 65_535 ? { host, port: Number(port) } : null;
}

/** None on a system without resolv.conf. */
export function systemServers(): DnsServer[] {
  try {
    const lines = Deno.readTextFileSync("/etc/resolv.conf").matchAll(/^nameserver[ \t]+(\S+)/gm);
    return [...lines].flatMap(([, address]) => parseDnsServer(address) ?? []);
  } catch {
    return [];
  }
}
