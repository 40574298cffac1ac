import assert from "node:assert/strict";
import { IMAGES, PIXELS } from "../../../analysis/attachments/inspectors/images/limits.ts";
import { Budget } from "../../../analysis/common/budget.ts";
import {
  inspectImage,
  loadDecoder,
  mayHoldCode,
  scanPixels,
} from "../../../analysis/attachments/inspectors/images/mod.ts";
import { readDecoderFile } from "../../../workers/decoder_file.ts";
import { jpeg, png, qrGif, qrJpeg, qrPixels, qrPng } from "../../support/files/qr.ts";
import { seededRandom } from "../../support/random.ts";

const LINK = "https://login.portal.example/a?b=1";
await loadDecoder(await readDecoderFile());

function inspect(image, { budget = new Budget(), inspector = inspectImage } = {}) {
  const seen = { links: [], codes: [], skipped: [] };
  inspector(image, {
    budget,
    link: (link) => seen.links.push(link),
    finding: (kind, detail) => seen.codes.push([kind, detail]),
    skipped: ({ en }) => seen.skipped.push(en),
  });
  return seen;
}

const FOUND = { links: [{ raw: LINK, source: "image", qr: true }], codes: [["qr_code", LINK]], skipped: [] };
const READABLE = {
  "a PNG": () => qrPng(LINK),
  "a GIF": () => qrGif(LINK),
  "a JPEG": () => qrJpeg(LINK),
  "a progressive JPEG": async () => jpeg(await qrPixels(LINK, { scale: 1 }), { scans: 3 }),
  "an animated GIF": () => qrGif(LINK, { frames: 50 }),
  "a transparent GIF": () => qrGif(LINK, { transparent: true }),
  "black on transparent": () => qrPng(LINK, { dark: [0, 0, 0, 255], light: [0, 0, 0, 0] }),
  "white on transparent": () => qrPng(LINK, { dark: [255, 255], light: [255, 0] }),
  "white on black": () => qrPng(LINK, { dark: [255], light: [0] }),
  "blue on yellow": () => qrPng(LINK, { dark: [0, 120, 212], light: [255, 230, 120] }),
  "no quiet zone": () => qrPng(LINK, { margin: 0 }),
  "one pixel a module": () => qrPng(LINK, { scale: 1 }),
  "one pixel a module and no quiet zone": () => qrPng(LINK, { scale: 1, margin: 0 }),
  "the same, inverted": () => qrPng(LINK, { scale: 1, margin: 0, dark: [255], light: [0] }),
  "a PNG cut short": async () => (await qrPng(LINK, { canvas: [200, 4000] })).slice(0, -200),
  "a GIF cut short": async () => (await qrGif(LINK)).slice(0, -200),
  "a screenshot": () => qrPng(LINK, { scale: 2, margin: 701, canvas: [1600, 1200] }),
};
for (const [name, build] of Object.entries(READABLE)) {
  Deno.test(`a QR code is read: ${name}`, async () => assert.deepEqual(inspect(await build()), FOUND));
}

Deno.test("a QR code is read from pixels", async () => {
  assert.deepEqual(inspect(await qrPixels(LINK), { inspector: scanPixels }), FOUND);
});

Deno.test("a code gives links only when it holds URLs", async () => {
  for (
    const [text, links] of [
      ["www.shop.example", ["www.shop.example"]],
      ["shop.example/pay", ["http://shop.example/pay"]],
      ["HTTPS://SHOP.EXAMPLE/PAY", ["HTTPS://SHOP.EXAMPLE/PAY"]],
      ["Pay at https://shop.example/pay today", ["https://shop.example/pay"]],
      ["ticket.pdf", []],
      ["Seat 12.50/B", []],
    ]
  ) {
    const seen = inspect(await qrPng(text));
    assert.deepEqual([seen.codes, seen.links.map(({ raw }) => raw)], [[["qr_code", text]], links]);
  }
});

Deno.test("dots and strips cannot hold a code", () => {
  for (
    const [width, height, may] of [[1, 1, false], [20, 20, false], [600, 40, false], [21, 21, true], [900, 90, true]]
  ) {
    assert.equal(mayHoldCode({ width, height }), may, `${width} × ${height}`);
  }
});

Deno.test("costly images are skipped before they are decoded", async () => {
  const huge = png({ width: 50_000, height: 50_000 }, { raw: new Uint8Array(9) });
  assert.match(inspect(huge).skipped[0], /50000 × 50000/);
  assert.match(inspect(jpeg(await qrPixels(LINK, { scale: 1 }), { scans: 2000 })).skipped[0], /32 JPEG scans/);
  for (const resource of [IMAGES, PIXELS]) {
    const budget = new Budget();
    budget.take(resource, budget.left(resource));
    assert.deepEqual(inspect(await qrPng(LINK), { budget }).codes, []);
  }
});

Deno.test("a PNG is not inflated far past its declared size", () => {
  assert.throws(() => inspect(png({ width: 30, height: 30 }, { raw: new Uint8Array(1e6) })), RangeError);
});

Deno.test("a JPEG that cannot be decoded is not passed as clean", async () => {
  const file = await qrJpeg(LINK);
  assert.throws(() => inspect(file.subarray(0, 100)), /cannot be decoded/);
});

Deno.test("damaged images leave the decoder working", async () => {
  const random = seededRandom(5);
  const below = (limit) => Math.floor(random() * limit);
  for (const file of [await qrPng(LINK), await qrGif(LINK, { scale: 2 }), await qrJpeg(LINK)]) {
    for (let round = 0; round < 60; round++) {
      const damaged = file.slice(0, round % 3 ? file.length : below(file.length));
      damaged[below(round % 2 ? 160 : damaged.length)] ^= 1 << below(8);
      try {
        inspect(damaged);
      } catch (error) {
        assert.ok(!(error instanceof TypeError || error instanceof WebAssembly.RuntimeError), error);
      }
    }
    assert.deepEqual(inspect(file), FOUND);
  }
});

Deno.test("a tiny JPEG is passed over, even of a kind that cannot be decoded", () => {
  const file = jpeg({ width: 1, height: 1, gray: [0] });
  file[file.indexOf(0xc0)] = 0xc9;
  assert.deepEqual(inspect(file), { links: [], codes: [], skipped: [] });
});
