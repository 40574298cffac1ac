import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { startApp } from "../support/app.ts";

const HEAD = "From: ann@a.example\nSubject: Été\n";
const part = (charset: string, encoding: string, body: string) =>
  `Content-Type: text/plain; charset=${charset}\nContent-Transfer-Encoding: ${encoding}\n\n${body}`;

Deno.test("the characters of eml stand, whatever charset the message declares", async (t) => {
  await using app = await startApp();
  const send = async (fields: object) =>
    (await app.analyze(JSON.stringify({ ...fields, include: "body" }), { type: "application/json" })).body;

  for (
    const [name, entity, expected] of [
      ["8bit", part("ISO-8859-1", "8bit", "Réglé : 5 € + 1 = 六"), "Réglé : 5 € + 1 = 六"],
      ["quoted-printable", part("ISO-8859-1", "quoted-printable", "R=E9gl=E9"), "Réglé"],
      ["quoted-printable among characters", part("ISO-8859-1", "quoted-printable", "R=E9=\nglé =à"), "Réglé =à"],
      ["base64", part("ISO-8859-1", "base64", btoa("Réglé")), "Réglé"],
      ["UTF-7 among characters", part("utf-7", "7bit", "é +AGE-"), "é a"],
      ["a charset of two bytes", part("shift_jis", "8bit", "請求書"), "請求書"],
    ]
  ) {
    await t.step(name, async () => {
      const { body, message } = await send({ eml: HEAD + entity });
      assert.deepEqual([message.subject, body.text], ["Été", expected]);
    });
  }

  await t.step("HTML that names its own charset", async () => {
    const html = '<meta charset="iso-8859-1"><p>Réglé</p>';
    assert.equal((await send({ eml: `${HEAD}Content-Type: text/html\n\n${html}` })).body.html, html);
  });

  await t.step("an attached message, as text or encoded", async () => {
    const inner = `${HEAD}Content-Type: text/html; charset=iso-8859-1\n\n<a href="https://b.example/">Réglé</a>`;
    for (const [encoding, body] of [["8bit", inner], ["base64", btoa(inner)]]) {
      const eml = `${HEAD}Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: message/rfc822\n` +
        `Content-Transfer-Encoding: ${encoding}\n\n${body}\n--b--\n`;
      assert.deepEqual((await send({ eml })).attached_messages[0].links[0].displayed_texts, ["Réglé"]);
    }
  });

  await t.step("a file's bytes are still read in the declared charset", async () => {
    const bytes = Buffer.from(HEAD + part("ISO-8859-1", "8bit", "é"));
    assert.equal((await send({ eml_base64: bytes.toString("base64") })).body.text, "Ã©");
    assert.equal((await app.analyze(bytes, { query: "?include=body" })).body.body.text, "Ã©");
  });
});
