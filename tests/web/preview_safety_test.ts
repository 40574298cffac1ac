/// <reference lib="dom" />
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { browserTest } from "../support/browser.ts";
import { mail } from "../support/mail.ts";
import { showPreview } from "../support/preview.ts";

const BARE_FRAME = "/bare";
const LINK_KINDS = [
  "stylesheet",
  "preload",
  "modulepreload",
  "prefetch",
  "prerender",
  "preconnect",
  "dns-prefetch",
  "icon",
  "manifest",
];

/** Names a file under `at` in every way. Its scripts only set a title. */
function hostile(at: string): string {
  const run = "top.document.title='ran'";
  return `<base href="${at}/base/" target="_top">
    ${LINK_KINDS.map((rel) => `<link rel="${rel}" as="image" href="${at}/${rel}">`).join("")}
    <style>@import "${at}/import"; @\\69mport "${at}/escaped-import";
      @font-face { font-family: f; src: url(${at}/font) } p { font-family: f; cursor: url(${at}/cursor), auto }
      .a { background: u\\72l(${at}/escaped) } .b { background: image-set("${at}/image-set" 1x) }
      .c { --x: URL( '${at}/variable' ); background: var(--x) } .d { background: ur\\6\\63(${at}/joined) }
      a:hover { background: url(${at}/hover) }</style>
    <body background="${at}/background" onload="${run}">
    <a href="${at}/link" ping="${at}/ping" target="_self">Open</a> <a href="javascript:${run}" target="_self">Run</a>
    <a href="relative">Top</a> <a href="${at}/window" target="_blank">Window</a>
    <form action="${at}/form" target="_self"><button formaction="${at}/formaction">Send</button>
      <input type="image" src="${at}/input"><input autofocus onfocus="${run}"></form>
    <script>${run}</script><script src="${at}/script"></script>
    <p class="a">a</p><p class="b">b</p><p class="c">c</p><p class="d">d</p>
    <p style="background: url(${at}/attribute)" onmouseover="${run}">e</p>
    <img src="${at}/img" onerror="${run}"><img srcset="${at}/srcset 1x"><img src="/trap/rooted">
    <picture><source srcset="${at}/source"><img></picture><table background="${at}/table"><td>f</table>
    <video poster="${at}/poster" src="${at}/video"></video><audio src="${at}/audio" autoplay></audio>
    <iframe src="${at}/iframe"></iframe><iframe srcdoc="<img src='${at}/srcdoc'>"></iframe>
    <object data="${at}/object"></object><embed src="${at}/embed">
    <svg onload="${run}"><image href="${at}/svg"/><use href="${at}/use#a"/></svg>
    <noscript><img src="${at}/noscript"></noscript><math><mtext><style><img src="${at}/math"></style></mtext></math>`;
}

const refresh = (at: string) => `<meta http-equiv="refresh" content="0;url=${at}/refresh">`;

/** A loopback server, and the paths under /trap/ that were asked of it or of any other origin. */
async function startTrap(page: Page) {
  const received: string[] = [], sent: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname } = new URL(request.url);
    if (pathname !== BARE_FRAME) received.push(pathname);
    return new Response("<!DOCTYPE html>", { headers: { "Content-Type": "text/html" } });
  });
  const origin = `http://127.0.0.1:${server.addr.port}`;
  await page.route(/\/trap\//, (route) => {
    sent.push(new URL(route.request().url()).pathname);
    return route.continue();
  });
  return { origin, received, sent, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Serves the frame from the loopback server, which sets no policy. */
async function removeFramePolicy(page: Page, origin: string) {
  await page.route("**/frame.html", (route) => route.continue({ url: origin + BARE_FRAME }));
}

/** Stands for a sanitiser that lets everything through. */
function writeUnsanitised(page: Page, html: string) {
  return page.locator("iframe").evaluate((frame: HTMLIFrameElement, html) => {
    const inner = frame.contentDocument!;
    inner.body.replaceChildren(inner.createRange().createContextualFragment(html));
  }, html);
}

async function clickOn(page: Page, names: string[]) {
  for (const name of names) {
    await page.frameLocator("iframe").getByText(name, { exact: true }).click({ noWaitAfter: true });
  }
}

/** Once a later request is answered, those that a drawn frame makes have been seen. */
function settle(page: Page) {
  return page.evaluate(async () => {
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    await fetch("/web/dom.js", { cache: "no-store" });
  });
}

for (const isSandboxed of [true, false]) {
  const layers = isSandboxed ? "with every layer" : "with the sanitiser alone";
  browserTest(`hostile HTML makes no request and runs nothing, ${layers}`, async (given) => {
    const { page, app, foreignRequests } = given;
    await using trap = await startTrap(page);
    if (!isSandboxed) await removeFramePolicy(page, trap.origin);
    for (const at of [`${trap.origin}/trap`, `${app.origin}/trap`]) {
      const frame = await showPreview(given, mail({ html: refresh(at) + hostile(at) }), { isSandboxed });
      await clickOn(page, ["Open", "Run", "Top", "Window", "Send", "e"]);
      await frame.getByText("Open").press("Enter");
      await settle(page);
      assert.equal(
        await frame.locator("script, form, link, meta, base, iframe, object, embed, svg, [href]").count(),
        0,
      );
      assert.deepEqual([trap.sent, trap.received, foreignRequests], [[], [], []]);
      assert.notEqual(await page.title(), "ran");
      assert.equal(page.context().pages().length, 1);
    }
  });
}

browserTest("hostile HTML makes no request and runs nothing, with the frame alone", async (given) => {
  const { page, app, foreignRequests } = given;
  await using trap = await startTrap(page);
  for (const at of [`${app.origin}/trap`, `${trap.origin}/trap`]) {
    await showPreview(given, mail());
    await writeUnsanitised(page, refresh(at) + hostile(at));
    await clickOn(page, ["Run", "Top", "Window", "Send", "e"]);
    await settle(page);
  }
  await clickOn(page, ["Open"]);
  await settle(page);
  assert.deepEqual([trap.sent, trap.received, foreignRequests], [[], [], []]);
  assert.notEqual(await page.title(), "ran");
  assert.equal(page.context().pages().length, 1);
});

browserTest("with no layer, the same HTML is seen to make requests and to run", async (given) => {
  const { page } = given;
  await using trap = await startTrap(page);
  await removeFramePolicy(page, trap.origin);
  await showPreview(given, mail(), { isSandboxed: false });
  const paths = ["img", "srcset", "import", "escaped", "image-set", "variable", "attribute", "stylesheet", "script"]
    .map((name) => `/trap/${name}`);
  const ended = (path: string) => page.waitForRequest(trap.origin + path).then((request) => request.response());
  const answered = Promise.all(paths.map(ended));
  await writeUnsanitised(page, hostile(`${trap.origin}/trap`));
  await answered;
  assert.deepEqual(paths.filter((path) => !trap.received.includes(path) || !trap.sent.includes(path)), []);
  assert.equal(await page.title(), "ran");
});
