const DNS_PORT = 53;
const HOST_AND_PORT = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;

export interface DnsServer {
  host: string;
  port: number;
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
