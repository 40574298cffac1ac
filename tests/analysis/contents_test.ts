import assert from "node:assert/strict";
import { analyse } from "../support/analyse.ts";
import { zip } from "../support/files/archives.ts";
import { mail } from "../support/mail.ts";

const notice = ({ verdict }) => verdict.signals.find(({ id }) => id === "content_not_inspected");
const asFile = (content, name = "a.eml") => ({ name, type: "message/rfc822", content });
const PROGRAM = mail({ files: [{ name: "a.exe" }] });

Deno.test("large archives leave a later one its share, and files stay in the message's order", () => {
  const filler = zip([{ name: "a", content: new Uint8Array(15 << 20) }, {
    name: "b",
    content: new Uint8Array(1 << 20),
  }]);
  const noise = crypto.getRandomValues(new Uint8Array(60_000));
  const form = zip([{ name: "a.html", content: "<html><input type=password>" }, { name: "noise", content: noise }]);
  const files = [filler, filler, filler, form].map((content, index) => ({ name: `${index}.zip`, content }));
  const { attachments } = analyse({ files });
  assert.deepEqual(attachments.map(({ filename }) => filename), ["0.zip", "1.zip", "2.zip", "3.zip"]);
  assert.deepEqual(attachments[3].findings.map(({ kind }) => kind), ["credential_form"]);
});

Deno.test("the last of many attached messages counts, and is among those shown", () => {
  const analysis = analyse({ files: [...Array(60).fill(asFile(mail())), asFile(PROGRAM, "last.eml")] });
  assert.equal(analysis.verdict.level, "high");
  assert.equal(analysis.attached_messages.length, 10);
  assert.equal(analysis.attached_messages.at(-1).file.name, "last.eml");
});

Deno.test("a message's own notice comes before those of the messages in it", () => {
  const locked = (index) =>
    asFile(mail({ files: [{ name: `${index}.zip`, content: zip([{ name: "a", encrypted: true }]) }] }));
  assert.match(
    notice(analyse({ files: Array.from({ length: 12 }, (_, index) => locked(index)) })).evidence[0],
    /worst 10/,
  );
});

Deno.test("at most ten messages are shown, at every depth together", () => {
  const count = ({ attached_messages: inner }) => inner.reduce((sum, message) => sum + 1 + count(message), 0);
  const digest = mail({ files: [...Array(12).fill(asFile(mail())), asFile(PROGRAM)] });
  const analysis = analyse({ files: [asFile(digest), asFile(digest)] });
  assert.deepEqual([count(analysis), analysis.verdict.level], [10, "high"]);
});

Deno.test("what an attached message left out is said in the outer verdict", () => {
  const inner = mail({ files: [{ name: "b.zip", content: zip([{ name: "c", encrypted: true }]) }] });
  const outer = analyse({ files: [asFile(mail({ files: [asFile(inner, "inner.eml")] }), "outer.eml")] });
  assert.match(notice(outer).evidence[0].replaceAll("[.]", "."), /^outer\.eml: inner\.eml: b\.zip: its encrypted/);
});
