import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { readImap } from "../../../cli/sources/imap.ts";
import { parseImapUrl } from "../../../cli/sources/imap_url.ts";
import { runCommand } from "../../support/process.ts";
import { DOVECOT, PASSWORD, startDovecot, TOKEN, USER } from "./dovecot.ts";
import { found, note } from "./found.ts";

const environment = { EMLSCOPE_IMAP_PASSWORD: PASSWORD, EMLSCOPE_OFFLINE: "1" };
const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);
const urlOf = (port, scheme = "imap") => `${scheme}://${USER}@127.0.0.1:${port}/`;
const read = (port, folders, options = {}) =>
  found(folders.map((folder) => urlOf(port) + folder), { environment, prefix: urlOf(port), ...options });

const MANY = Array.from({ length: 620 }, (_, index) => index + 1);
const MESSAGES = [
  ["cur/1000000001.a:2,S", note("old"), hoursAgo(900)],
  ["cur/1000000002.a:2,T", note("earlier"), hoursAgo(3)],
  ["new/1000000003.a", note("large", "words\r\n".repeat(200_000))],
  ["new/1000000004.a", note("fresh")],
  [".Signal&AOk-s.2026/new/1000000001.a", note("nested")],
  ...MANY.map((n) => [`.Many/cur/${1e9 + n}.a:2,`, note(`n${n}.`)]),
];
const INBOX = ["INBOX#1: old", "INBOX#2: earlier", "INBOX#3! The file is over the limit of 1 MB.", "INBOX#4: fresh"];

async function listen(onConnection) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    onConnection(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function stop() {
    for (const socket of sockets) socket.destroy();
    return once(server.close(), "close");
  }
  return { port: server.address().port, [Symbol.asyncDispose]: stop };
}

/** Records both directions. Hangs up in mid-answer at the text that `cutAt` gives for the Nth connection. */
async function proxyTo(port, cutAt = () => null) {
  const seen = { sent: "", received: "", connections: 0 };
  const server = await listen((client) => {
    const upstream = connect(port, "127.0.0.1").on("error", () => {}), mark = cutAt(++seen.connections);
    let received = "";
    client.on("data", (data) => (seen.sent += data, upstream.write(data))).on("close", () => upstream.destroy());
    upstream.on("end", () => client.end()).on("data", (data) => {
      const before = received.length;
      received += data.toString("latin1");
      seen.received += data;
      const cut = mark ? received.indexOf(mark) : -1;
      if (cut < 0) return client.write(data);
      client.end(data.subarray(0, Math.max(cut - before, 0)));
      upstream.destroy();
    });
  });
  return { ...server, seen };
}

// CI installs Dovecot, so its absence there is a failure.
const ignore = !DOVECOT && !Deno.env.get("REQUIRE_DOVECOT");

Deno.test(`IMAP, against Dovecot${ignore ? " (skipped: install dovecot-imapd)" : ""}`, { ignore }, async (t) => {
  assert.ok(DOVECOT, "Dovecot is not installed");
  await using dovecot = await startDovecot(MESSAGES);
  const { port, tlsPort, maildir, ca } = dovecot;

  await t.step("a folder is read with EXAMINE and PEEK, and a message over the limit is not downloaded", async () => {
    await using proxy = await proxyTo(port);
    assert.deepEqual((await read(proxy.port, [""])).sort(), INBOX);
    assert.match(proxy.seen.sent, / EXAMINE .*BODY\.PEEK\[\]/s);
    assert.doesNotMatch(proxy.seen.sent, / (?:SELECT|STORE|EXPUNGE|CLOSE)\b|BODY\[/);
    assert.doesNotMatch(proxy.seen.received, /Subject: large/);
  });

  await t.step("--since is exact", async () => {
    assert.deepEqual((await read(port, [""], { since: hoursAgo(2) })).sort(), INBOX.slice(2));
    assert.deepEqual((await read(port, [""], { since: hoursAgo(168) })).sort(), INBOX.slice(1));
    assert.deepEqual(await read(port, [""], { since: hoursAgo(-100) }), []);
  });

  await t.step("a missing folder is named, and a nested one with an accent is read", async () => {
    assert.deepEqual(await read(port, ["Absent", "Signalés/2026", "Signal%C3%A9s/2026"]), [
      "Absent! No such folder, or this user may not read it.",
      "Signalés/2026#1: nested",
      "Signal%C3%A9s/2026#1: nested",
    ]);
  });

  await t.step("a token logs in, and a wrong secret is named", async () => {
    assert.deepEqual((await read(port, [""], { environment: { EMLSCOPE_IMAP_TOKEN: TOKEN } })).sort(), INBOX);
    for (const variable of ["EMLSCOPE_IMAP_PASSWORD", "EMLSCOPE_IMAP_TOKEN"]) {
      assert.deepEqual(await read(port, [""], { environment: { [variable]: "wrong" } }), [
        `INBOX! The login was refused. Check the user and ${variable}.`,
      ]);
    }
  });

  const all = MANY.map((n) => `Many#${n}: n${n}.`);
  await t.step("after a dropped connection, each message is read once", async () => {
    await using proxy = await proxyTo(port, (nth) => ["n40.", "n550."][nth - 1]);
    assert.deepEqual(await read(proxy.port, ["Many"]), all);
    assert.equal(proxy.seen.connections, 3);
  });

  await t.step("a message at which the connection always drops is named, and the rest go on", async () => {
    await using proxy = await proxyTo(port, () => "n40.");
    assert.deepEqual(await read(proxy.port, ["Many"]), all.with(39, "Many#40! The connection was lost."));
  });

  await t.step("when the server stays away, what was not read is named", async () => {
    await using proxy = await proxyTo(port, (nth) => nth === 1 ? "n86." : "* OK");
    assert.deepEqual(await read(proxy.port, ["Many"]), [
      ...all.slice(0, 85),
      "Many! The connection was lost. Not read: 535 of 620 messages, from UID 86 on.",
    ]);
  });

  await t.step("imaps needs a trusted certificate, and is refused offline", async () => {
    const url = `${urlOf(tlsPort, "imaps")}Signalés/2026`, online = { ...environment, EMLSCOPE_OFFLINE: "0" };
    assert.match((await found([url], { environment }))[0], /EMLSCOPE_OFFLINE allows only/);
    assert.match((await found([url], { environment: online }))[0], /certificate is not trusted/);
    const { code, stdout, stderr } = await runCommand(["analyze", url, "--json"], { ...online, DENO_CERT: ca });
    assert.deepEqual([code, stderr], [0, ""]);
    assert.match(stdout, /"subject":"nested"/);
  });

  await t.step("no file has moved or changed its flags, and the messages are still \\Recent", async () => {
    const files = readdirSync(maildir, { recursive: true }).filter((path) => /(?:cur|new)\/./.test(path));
    assert.deepEqual(files.sort(), MESSAGES.map(([path]) => path).sort());
    await using proxy = await proxyTo(port);
    await read(proxy.port, [""]);
    assert.match(proxy.seen.received, /\* 4 RECENT/);
    // The same folder, now with Dovecot's own files in it.
    assert.equal((await found([maildir])).length, MESSAGES.length);
  });
});

Deno.test("no password comes back, from a server that echoes it or from a URL, and other paths go on", async () => {
  await using server = await listen((socket) => {
    socket.write("* OK [CAPABILITY IMAP4rev1] Ready\r\n");
    socket.on("data", (data) => {
      const [tag, command] = String(data).trim().split(" ");
      socket.write(command === "LOGIN" ? `${tag} NO [hunter2] ${data}` : `${tag} OK Done\r\n`);
    });
  });
  const paths = [urlOf(server.port), `imap://a:hunter2@127.0.0.1:${server.port}/`, "fixtures/example.eml"];
  const { code, stdout, stderr } = await runCommand(["analyze", ...paths, "--csv"], {
    EMLSCOPE_IMAP_PASSWORD: "hunter2",
  });
  assert.equal(code, 1);
  assert.match(stderr, /INBOX: The login was refused.*\n.*path 2: A URL must not hold a password/);
  assert.match(stdout, /example\.eml/);
  assert.doesNotMatch(stdout + stderr, /hunter2/);
});

for (const [when, greeting] of [["before", ""], ["after", "* OK Ready\r\n"]]) {
  Deno.test(`a server that is silent ${when} its greeting is not waited for`, async () => {
    await using server = await listen((socket) => socket.resume().write(greeting));
    const options = { secret: { pass: "x" }, maxBytes: 1e6, patienceMs: 200, onProgress() {} };
    await assert.rejects(Array.fromAsync(readImap(parseImapUrl(urlOf(server.port)), options)), /not answer in time/);
  });
}
