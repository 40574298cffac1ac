/** Carries one DNS request to a server, and its replies back. */
import { Buffer } from "node:buffer";
import { createSocket } from "node:dgram";
import { connect, isIPv4, isIPv6 } from "node:net";
import type { DnsServer } from "./servers.ts";

export interface Exchange {
  server: DnsServer;
  signal: AbortSignal;
  /** Returns whether the bytes were the awaited reply. */
  accept(bytes: Buffer): boolean;
  fail(): void;
}

export function sendUdp(request: Buffer, { server: { host, port }, signal, accept, fail }: Exchange): void {
  const socket = createSocket(isIPv6(host) ? "udp6" : "udp4");
  signal.addEventListener("abort", () => socket.close());
  socket.on("error", fail);
  socket.on(
    "message",
    (bytes, peer) => peer.port === port && (!isIPv4(host) || peer.address === host) && accept(bytes),
  );
  // A local server needs no socket that is open to the network.
  socket.bind(0, host.startsWith("127.") ? "127.0.0.1" : undefined, () => {
    if (!signal.aborted) socket.send(request, port, host, (error) => error && fail());
  });
}

export function sendTcp(request: Buffer, { server, signal, accept, fail }: Exchange): void {
  const socket = connect(server, () => socket.write(request));
  signal.addEventListener("abort", () => socket.destroy());
  socket.on("error", fail);
  socket.on("end", fail);
  let received = Buffer.alloc(0);
  socket.on("data", (chunk: Buffer) => {
    received = Buffer.concat([received, chunk]);
    if (received.length < 2 || received.length < 2 + received.readUInt16BE(0)) return;
    if (!accept(received.subarray(2))) fail();
  });
}
