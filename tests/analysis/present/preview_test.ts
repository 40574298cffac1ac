import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { PROPERTY as P } from "../../../analysis/message/mod.ts";
import { PREVIEW_LIMITS } from "../../../analysis/present/preview.ts";
import { analyse } from "../../support/analyse.ts";
import { msgFile } from "../../support/files/outlook.ts";
import { mail } from "../../support/mail.ts";
import { GIF, GIF_URL, withPictures } from "../../support/pictures.ts";

const previewOf = (message) => analyse(message, { include: ["preview"] }).preview;

Deno.test("the preview holds both bodies as they were written", () => {
  const html = "<p onclick='x()'>Hello</p>";
  assert.deepEqual(previewOf({ text: "Hello", html }), {
    text: "Hello",
    html,
    pictures: [],
    links: [],
    truncated: false,
  });
  assert.equal(previewOf({ text: "Hello" }).html, null);
});

Deno.test("the preview's pictures are those that the HTML names, typed by their bytes, and never SVG", () => {
  const { pictures, truncated } = previewOf(withPictures(`<img src="CID:Logo%40a"><img src=cid:drawing>`, {
    "logo@a": GIF,
    drawing: "<svg xmlns='http://www.w3.org/2000/svg'/>",
    unused: GIF,
  }));
  assert.deepEqual(pictures, [{ content_id: "logo@a", data_url: GIF_URL }]);
  assert.equal(truncated, false);
});

Deno.test("the preview of a .msg has its pictures", () => {
  const file = msgFile({
    [P.subject]: "Logo",
    [P.html]: `<img src="cid:logo@a">`,
    attachments: [{ [P.longFilename]: "logo.gif", [P.contentId]: "logo@a", [P.attachmentData]: GIF }],
  });
  assert.deepEqual(previewOf(file).pictures, [{ content_id: "logo@a", data_url: GIF_URL }]);
});

Deno.test("the preview is that of the reported message", () => {
  const content = mail({ html: `<a href="http://192.0.2.7/login">https://bank.example/</a>` });
  const analysis = analyse({
    headers: { From: "ivo@recipient.example", To: "soc@recipient.example", Subject: "Fwd: is this real?" },
    text: "Is this real?",
    files: [{ name: "lure.eml", type: "message/rfc822", content }],
  }, { include: ["preview"] });
  assert.equal(analysis.reported.index, 0);
  assert.equal(analysis.preview.text, null);
  assert.match(analysis.preview.html, /bank\.example/);
});

Deno.test("a preview's destination passes a known wrapper, and not a URL in any site's query", () => {
  const inner = encodeURIComponent("https://bank.example/in");
  const { links } = previewOf({
    html: `<a href="https://eur01.safelinks.protection.outlook.com/?url=${inner}">a</a>
      <a href="https://lure.example/?url=${inner}">b</a><img src="https://pictures.example/a.png">`,
  });
  assert.deepEqual(links.map(({ host, onward }) => [host, onward]), [
    ["bank[.]example", null],
    ["lure[.]example", "hxxps://bank[.]example/in"],
  ]);
  assert.equal(links[0].destination, "hxxps://bank[.]example/in");
});

Deno.test("each limit of the preview cuts, and says so", () => {
  const { textLength, htmlLength, pictures, pictureBytes, linkCharacters } = PREVIEW_LIMITS;
  const cut = (message) => {
    const preview = previewOf(message);
    assert.equal(preview.truncated, true);
    return preview;
  };
  assert.equal(cut({ text: "ab ".repeat(textLength) }).text.length, textLength);
  assert.equal(cut({ html: "ab ".repeat(htmlLength / 2) }).html.length, htmlLength);

  const ids = Array.from({ length: pictures + 1 }, (_, index) => `p${index}`);
  const many = withPictures(
    ids.map((id) => `<img src="cid:${id}">`).join(""),
    Object.fromEntries(ids.map((id) => [id, GIF])),
  );
  assert.equal(cut(many).pictures.length, pictures);
  const large = Buffer.concat([GIF, Buffer.alloc(pictureBytes)]);
  const heavy = cut(withPictures(`<img src="cid:large"><img src="cid:small">`, { large, small: GIF }));
  assert.deepEqual(heavy.pictures.map(({ content_id }) => content_id), ["small"]);

  const { links } = cut({
    html: ids.map((id) => `<a href="https://a.example/${id}/${"x".repeat(4000)}">a</a>`).join(""),
  });
  assert.ok(links.length > 50 && JSON.stringify(links).length < linkCharacters + links.length + 2);
});
