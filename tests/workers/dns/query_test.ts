import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import dnsPacket from "dns-packet";
import { query } from "../../../workers/dns/query.ts";
import { parseDnsServer } from "../../../workers/mod.ts";

Deno.test("a reply to another query is ignored, and a truncated one is fetched over TCP", async () => {
  const tcp = createServer((socket) =>
    socket.once("data", (bytes) => {
      const answers = [
        { name: "a.example", type: "CNAME", ttl: 30, data: "b.example" },
        { name: "b.example", type: "MX", ttl: 60, data: { preference: 10, exchange: "mx.b.example" } },
      ];
      socket.end(dnsPacket.streamEncode({ ...dnsPacket.streamDecode(bytes), type: "response", answers }));
    })
  );
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  const { port } = tcp.address();
  const udp = createSocket("udp4", (bytes, peer) => {
    const { id, questions } = dnsPacket.decode(bytes);
    for (const reply of [{ id: id ^ 1 }, { id, flags: dnsPacket.TRUNCATED_RESPONSE }]) {
      udp.send(dnsPacket.encode({ type: "response", questions, ...reply }), peer.port, peer.address);
    }
  });
  await once(udp.bind(port, "127.0.0.1"), "listening");
  try {
    const reply = await query({ name: "a.example", type: "MX" }, {
      server: { host: "127.0.0.1", port },
      timeoutMs: 5000,
    });
    assert.deepEqual(reply.answer.records, [{ priority: 10, exchange: "mx.b.example" }]);
    assert.equal(reply.ttlSeconds, 30);
  } finally {
    await Promise.all([once(udp.close(), "close"), once(tcp.close(), "close")]);
  }
});

Deno.test("name servers are read with or without a port", () => {
  for (
    const [text, expected] of [
      ["10.0.0.2", { host: "10.0.0.2", port: 53 }],
      ["localhost:5353", { host: "127.0.0.1", port: 5353 }],
      ["fd00::2", { host: "fd00::2", port: 53 }],
      ["[fd00::2]:54", { host: "fd00::2", port: 54 }],
      ["10.0.0.2:0", null],
      ["udp://10.0.0.2", null],
    ]
  ) assert.deepEqual(parseDnsServer(text), expected, text);
});
