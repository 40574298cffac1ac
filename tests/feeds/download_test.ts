import assert from "node:assert/strict";
import { createServer, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { download, gather, textOf } from "../../feeds/mod.ts";

const FILE = "abcdefghijklmnopqrstuvwxy";
const RANGES = { "accept-ranges": "bytes", "etag": '"one"' };

/** The server falls silent after ten bytes of each answer. It honours a range only under `validator`. */
async function fetchStalling(headers: OutgoingHttpHeaders, validator: string) {
  const starts: number[] = [];
  const server = createServer(({ headers: asked }, response) => {
    const start = asked["if-range"] === validator ? Number(/\d+/.exec(asked.range!)) : 0;
    const range = start ? { "content-range": `bytes ${start}-${FILE.length - 1}/${FILE.length}` } : {};
    starts.push(start);
    response.writeHead(start ? 206 : 200, { ...headers, ...range, "content-length": FILE.length - start });
    response.write(FILE.slice(start, start + 10));
    if (start + 10 >= FILE.length) response.end();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    using file = await download(url, { signal: new AbortController().signal, idleMs: 500 });
    return { text: await gather(file.body).then(textOf, () => null), starts };
  } finally {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
}

const DATE = "Fri, 15 Mar 2024 12:00:00 GMT";

for (
  const [name, headers, validator, text, starts] of [
    ["goes on under its ETag", RANGES, '"one"', FILE, [0, 10, 20]],
    ["goes on under its date", { "accept-ranges": "bytes", "last-modified": DATE }, DATE, FILE, [0, 10, 20]],
    ["is not joined to another version", RANGES, '"two"', null, [0, 0]],
    ["fails under a weak ETag", { ...RANGES, etag: 'W/"one"' }, 'W/"one"', null, [0]],
    ["fails where no range is offered", { etag: '"one"' }, '"one"', null, [0]],
  ] as const
) {
  Deno.test(`a stalled download ${name}`, async () => {
    assert.deepEqual(await fetchStalling(headers, validator), { text, starts });
  });
}
