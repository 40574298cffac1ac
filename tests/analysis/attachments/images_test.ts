import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { IMAGES, MARK_STEPS, PIXELS, SEARCH_STEPS } from "../../../analysis/attachments/inspectors/images/limits.ts";
import { Budget } from "../../../analysis/common/budget.ts";
import { inspectImage, loadDecoder, mayHoldCode } from "../../../analysis/attachments/inspectors/images/mod.ts";
import { readDecoderFile } from "../../../workers/decoder_file.ts";
import { gif, jpeg, png, qrGif, qrJpeg, qrPixels, qrPng } from "../../support/files/qr.ts";
import { seededRandom } from "../../support/random.ts";

const LINK = "https://login.portal.example/a?b=1";
await loadDecoder(await readDecoderFile());

function inspect(image, { budget = new Budget() } = {}) {
  const seen = { links: [], codes: [], skipped: [] };
  inspectImage(image, {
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
  for (const resource of [IMAGES, PIXELS, SEARCH_STEPS, MARK_STEPS]) {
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

Deno.test("the first frame of an animation is searched, and the others are said not to be", async () => {
  const expected = { ...FOUND, skipped: ["not searched for QR codes: the frames after the first"] };
  assert.deepEqual(inspect(await qrGif(LINK, { frames: 50 })), expected);
  const still = await qrPng(LINK);
  const control = Buffer.from("\0\0\0\x08acTL\0\0\0\x02\0\0\0\0....", "latin1");
  assert.deepEqual(inspect(Buffer.concat([still.subarray(0, 33), control, still.subarray(33)])), expected);
});

function square(side, shadeAt) {
  const gray = new Uint8Array(side * side).map((_, at) => shadeAt(at % side, Math.floor(at / side)));
  return { width: side, height: side, gray };
}

/** `marks` is how many there are along a side. */
function cornerMarks(marks, { scale = 2, dark = 0, light = 255 } = {}) {
  const fromCentre = (at) => Math.abs(Math.floor(at / scale) % 8 - 3);
  return square(marks * 8 * scale, (x, y) => [2, 4].includes(Math.max(fromCentre(x), fromCentre(y))) ? light : dark);
}

/** Its width is a multiple of four. */
function bmp({ width, height, gray }) {
  const palette = Array.from({ length: 256 }, (_, shade) => shade * 0x010101);
  const fields = [1078 + gray.length, 0, 1078, 40, width, height, 1 | 8 << 16, 0, 0, 0, 0, 0, 0, ...palette];
  return Buffer.concat([Buffer.from("BM"), new Uint8Array(Uint32Array.from(fields).buffer), gray]);
}

const TILED = {
  PNG: () => png(cornerMarks(40)),
  GIF: () => gif(cornerMarks(40)),
  BMP: () => bmp(cornerMarks(40)),
  "faint BMP": () => bmp(cornerMarks(40, { dark: 100, light: 150 })),
  JPEG: () => jpeg(cornerMarks(10, { scale: 1 })),
};
for (const [name, build] of Object.entries(TILED)) {
  Deno.test(`the search of a ${name} tiled with corner marks is stopped, and the next picture is read`, async () => {
    const refusals = [];
    const budget = new Budget(({ what, excessive }) => refusals.push([what.en, excessive]));
    budget.take(MARK_STEPS, MARK_STEPS.amount - 1000);
    assert.deepEqual(inspect(build(), { budget }).codes, []);
    assert.deepEqual(refusals, [[`what is past the limit of ${MARK_STEPS.name.en}`, true]]);
    assert.deepEqual(inspect(await qrJpeg(LINK)), FOUND);
  });
}

Deno.test("a search stopped at any step leaves the decoder working", async () => {
  const file = await qrPng(LINK);
  const whole = new Budget();
  inspect(file, { budget: whole });
  const steps = SEARCH_STEPS.amount - whole.left(SEARCH_STEPS);
  for (let left = 1; left < steps / 2; left += 13) {
    const budget = new Budget();
    budget.take(SEARCH_STEPS, SEARCH_STEPS.amount - left);
    assert.deepEqual(inspect(file, { budget }).codes, []);
  }
  assert.deepEqual(inspect(file), FOUND);
});

Deno.test("noise and a QR code cost no more than their size accounts for", async () => {
  const random = seededRandom(1);
  const budget = new Budget();
  inspect(bmp(square(500, () => random() * 256)), { budget });
  assert.deepEqual(inspect(await qrPng(LINK), { budget }), FOUND);
  assert.equal(budget.left(MARK_STEPS), MARK_STEPS.amount);
});

Deno.test("a sheet of QR codes is said to be read in part", async () => {
  const { width, gray } = await qrPixels(LINK);
  const { skipped } = inspect(png(square(3 * width, (x, y) => gray[y % width * width + x % width])));
  assert.deepEqual(skipped, ["any QR codes past the first 8 of a picture"]);
});
