/** Parsing only: nothing here connects. */
import assert from "node:assert/strict";
import { isUrl, parseImapUrl } from "../../../cli/sources/imap_url.ts";

for (
  const [url, expected] of [
    ["imaps://a@mail.example", ["a", "mail.example", 993, ["INBOX"]]],
    ["IMAPS://a@corp.example@mail.example:1993/A/B/", ["a@corp.example", "mail.example", 1993, ["A", "B"]]],
    ["imap://a%40b@localhost/Signal%C3%A9s/a%2Fb", ["a@b", "127.0.0.1", 143, ["Signalés", "a/b"]]],
    ["imap://a@[::1]:1143/Junk mail", ["a", "::1", 1143, ["Junk mail"]]],
  ]
) {
  Deno.test(`parseImapUrl() reads ${url}`, () => {
    const { user, host, port, path } = parseImapUrl(url);
    assert.deepEqual([user, host, port, path], expected);
  });
}

for (
  const [url, expected] of [
    ["imaps://a:hunter2@mail.example/", /must not hold a password/],
    ["imaps://a@corp.example:12/hunter2@mail.example/", /must not hold a password/],
    ["imaps://a%3Ahunter2@mail.example/", /must not hold a password/],
    ["imaps:/a:hunter2@mail.example", /must not hold a password/],
    ["pop3://a:hunter2@mail.example", /must not hold a password/],
    ["imaps://a@mail.example/INBOX?password=hunter2", /Expected imaps:/],
    ["imaps://a:hunter2", /Expected imaps:/],
    ["imaps://a@mail.example:70000", /Expected imaps:/],
    ["imaps://a@mail.example/100%", /percent/],
    ["imap://a@mail.example", /loopback only/],
    ["imap://a@127.0.0.1.mail.example", /loopback only/],
  ]
) {
  Deno.test(`parseImapUrl() refuses ${url}`, () => {
    assert.ok(isUrl(url));
    assert.throws(() => parseImapUrl(url), ({ message }) => expected.test(message) && !message.includes("hunter2"));
  });
}
