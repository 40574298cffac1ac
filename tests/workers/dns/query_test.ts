import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import dnsPacket from "dns-packet";
import { query } from "../../../workers/dns/query.ts";
import { parseDnsServer } from "../../../workers/mod.ts";

const { AUTHORITATIVE_ANSWER, RECURSION_AVAILABLE, TRUNCATED_RESPONSE } = dnsPacket;
const FORMERR = 1;
const ALIAS = { name: "a.example", type: "CNAME", ttl: 30, data: "b.example" };
const MX = { name: "b.example", type: "MX", ttl: 60, data: { preference: 10, exchange: "mx.b.example" } };
const NS = { name: "example", type: "NS", data: "ns.example" };
const SOA = { name: "example", type: "SOA", data: { mname: "ns.example", rname: "desk.example" } };
const RECORDS = [{ priority: 10, exchange: "mx.b.example" }];

const reply = ({ id, questions }, fields) => dnsPacket.encode({ type: "response", id, questions, ...fields });
const answer = (request) => reply(request, { answers: [ALIAS, MX] });
const truncated = (request) => reply(request, { answers: [ALIAS, MX], flags: TRUNCATED_RESPONSE });

/** Asks a server on loopback. `overUdp` gives the datagrams that follow a request, `overTcp` one reply or none. */
async function ask(overUdp, overTcp = () => null) {
  const tcp = createServer((socket) =>
    socket.once("data", (request) => {
      const bytes = overTcp(dnsPacket.streamDecode(request));
      socket.end(Uint8Array.from(bytes ? [bytes.length >> 8, bytes.length, ...bytes] : []));
    })
  );
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  const { port } = tcp.address();
  const udp = createSocket("udp4", (request, peer) => {
    for (const bytes of overUdp(dnsPacket.decode(request))) udp.send(bytes, peer.port, peer.address);
  });
  await once(udp.bind(port, "127.0.0.1"), "listening");
  try {
    return await query({ name: "a.example", type: "MX" }, { server: { host: "127.0.0.1", port }, timeoutMs: 5000 });
  } finally {
    await Promise.all([once(udp.close(), "close"), once(tcp.close(), "close")]);
  }
}

Deno.test("replies to other queries are ignored", async () => {
  const { answer: { records }, ttlSeconds } = await ask((request) => [
    truncated({ ...request, id: request.id ^ 1 }),
    reply({ ...request, questions: [{ name: "c.example", type: "MX" }] }),
    reply({ ...request, questions: [] }),
    answer(request),
  ]);
  assert.deepEqual([records, ttlSeconds], [RECORDS, 30]);
});

for (const [where, end] of [["after a record", Infinity], ["in a record", -5], ["after its header", 12]]) {
  Deno.test(`a reply truncated ${where} is fetched over TCP`, async () => {
    assert.deepEqual((await ask((request) => [truncated(request).subarray(0, end)], answer)).answer.records, RECORDS);
  });
}

for (const [what, overTcp] of [["closes", () => null], ["truncates again", truncated]]) {
  Deno.test(`a server that ${what} over TCP fails without a wait`, async () => {
    await assert.rejects(ask((request) => [truncated(request)], overTcp), /cannot be reached/);
  });
}

for (const [what, fields] of [["repeats", {}], ["leaves out", { questions: [] }]]) {
  Deno.test(`a FORMERR that ${what} the question is retried without EDNS`, async () => {
    const found = await ask((request) => [
      request.additionals.length ? reply(request, { flags: FORMERR, ...fields }) : answer(request),
    ]);
    assert.deepEqual(found.answer.records, RECORDS);
  });
}

Deno.test("a second FORMERR is an error", async () => {
  await assert.rejects(ask((request) => [reply(request, { flags: FORMERR })]), /answered FORMERR/);
});

for (
  const [what, fields] of [
    ["name servers alone", { authorities: [NS] }],
    ["name servers from a resolver", { flags: RECURSION_AVAILABLE, authorities: [NS] }],
    ["an alias that was not followed", { flags: AUTHORITATIVE_ANSWER, answers: [ALIAS] }],
  ]
) {
  Deno.test(`a reply of ${what} is a referral`, async () => {
    await assert.rejects(ask((request) => [reply(request, fields)]), /refers to others/);
  });
}

for (
  const [what, fields] of [
    ["with the zone's SOA", { authorities: [SOA, NS] }],
    ["from the zone's own server", { flags: AUTHORITATIVE_ANSWER, authorities: [NS] }],
    ["from a resolver", { flags: RECURSION_AVAILABLE }],
  ]
) {
  Deno.test(`an empty reply ${what} means no record`, async () => {
    assert.deepEqual((await ask((request) => [reply(request, fields)])).answer, { records: [], nameExists: true });
  });
}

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
