import { createSocket } from "node:dgram";
import dnsPacket from "dns-packet";

const RCODES = { NOERROR: 0, SERVFAIL: 2, NXDOMAIN: 3 };

/** The TXT record of each name. Any other name does not exist. */
export type Zone = Map<string, string>;

/** A UDP name server on loopback. `state` may be changed while it runs. Use `await using`. */
export async function startDnsServer(zone: Zone = new Map()) {
  const state = { zone, fault: null as "servfail" | "silence" | null };
  /** Such as `TXT a.example`, in order of arrival. */
  const queries: string[] = [];
  const socket = createSocket("udp4");
  socket.on("message", (packet, peer) => {
    const { id, questions } = dnsPacket.decode(packet);
    const [{ name, type }] = questions;
    queries.push(`${type} ${name}`);
    if (state.fault === "silence") return;
    const text = state.fault ? undefined : state.zone.get(name.toLowerCase());
    const rcode = state.fault ? RCODES.SERVFAIL : text === undefined ? RCODES.NXDOMAIN : RCODES.NOERROR;
    const answers = text && type === "TXT" ? [{ name, type, ttl: 300, data: text.match(/[^]{1,255}/g) }] : [];
    const flags = dnsPacket.RECURSION_DESIRED | dnsPacket.RECURSION_AVAILABLE | rcode;
    socket.send(dnsPacket.encode({ type: "response", id, flags, questions, answers }), peer.port, peer.address);
  });
  await new Promise<void>((resolve) => socket.bind(0, "127.0.0.1", resolve));
  const { port } = socket.address();
  return {
    state,
    queries,
    port,
    address: `127.0.0.1:${port}`,
    [Symbol.asyncDispose]: () => new Promise<void>((resolve) => socket.close(resolve)),
  };
}
