import assert from "node:assert/strict";
import { AnalysisPool, readDecoderFile } from "../../workers/mod.ts";
import { jpeg, png, qrPixels, qrPng } from "../support/files/qr.ts";
import { OPTIONS } from "../support/mail.ts";

function decoderTest(name, readDecoder, test) {
  Deno.test(name, async () => {
    let loads = 0;
    const entry = new URL("./image_worker.ts", import.meta.url);
    const pool = new AnalysisPool({ size: 1, entry, readDecoder: () => readDecoder(loads++) });
    try {
      await test(async (image) => {
        const { json } = await pool.analyze(image, OPTIONS);
        return [...JSON.parse(new TextDecoder().decode(json)), loads];
      });
    } finally {
      pool.close();
    }
  });
}

decoderTest("the decoder loads on first use, and again only after a large image", readDecoderFile, async (scan) => {
  assert.deepEqual(await scan(png({ width: 1, height: 1, gray: [0] })), [0]);
  assert.deepEqual(await scan(await qrPng("first")), ["first", 1]);
  assert.deepEqual(await scan(await qrPng("second")), ["second", 1]);
  const large = jpeg(await qrPixels("large", { scale: 1, canvas: [490, 490] }), { scans: 2 });
  assert.deepEqual(await scan(large), ["large", 1]);
  assert.deepEqual(await scan(await qrPng("third")), ["third", 2]);
});

decoderTest("a job in line can ask for the decoder", readDecoderFile, async (scan) => {
  const [blank, first, second] = [png({ width: 1, height: 1, gray: [0] }), await qrPng("first"), await qrPng("second")];
  const seen = await Promise.all([blank, first, blank.slice(), second].map(scan));
  assert.deepEqual(seen.map((texts) => texts.slice(0, -1)), [[], ["first"], [], ["second"]]);
});

const missingThenDamaged = (load) => load < 2 ? Promise.resolve([null, new Uint8Array(8)][load]) : readDecoderFile();

decoderTest("a decoder that cannot load skips the image, and is tried again", missingThenDamaged, async (scan) => {
  assert.match((await scan(await qrPng("text")))[0], /could not be loaded/);
  assert.match((await scan(await qrPng("text")))[0], /could not be loaded/);
  assert.deepEqual(await scan(await qrPng("text")), ["text", 3]);
});
