import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { AxeResults } from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { startApp, type TestApp } from "./app.ts";

const executablePath = (Deno.env.get("PATH") ?? "").split(delimiter).map((dir) => join(dir, "chromium")).find(
  existsSync,
);
const args = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** One for the tests of a file, each of which has a context of its own. */
let browser: Promise<Browser> | undefined;
Deno.test.afterAll(async () => await (await browser)?.close());

/** Runs `body` in Chromium, signed in with every scope. Requests to other origins are listed and never sent. */
export function browserTest(
  name: string,
  body: (given: { page: Page; app: TestApp; foreignRequests: string[] }) => Promise<void>,
) {
  Deno.test({
    name: executablePath ? name : `${name} (skipped: no chromium on PATH)`,
    ignore: !executablePath,
    sanitizeOps: false,
    sanitizeResources: false,
    async fn() {
      await using app = await startApp();
      browser ??= chromium.launch({ executablePath, args });
      await using context = await (await browser).newContext({ locale: "en-GB" });
      context.setDefaultTimeout(30_000);
      const page = await context.newPage();
      const foreignRequests: string[] = [];
      await page.route((url) => url.origin !== app.origin, (route) => {
        foreignRequests.push(route.request().url());
        return route.abort();
      });
      await page.goto(app.origin);
      await signIn(page, app.token);
      await body({ page, app, foreignRequests });
    },
  });
}

async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel("API key").fill(token);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

/** Signs out, then in with another key. */
export async function switchKey(page: Page, token: string): Promise<void> {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Sign out" }).click()]);
  await signIn(page, token);
}

/** Fails on any fault that axe-core calls serious or critical, in the page as it now is. */
export async function assertAccessible(page: Page): Promise<void> {
  // Evaluated by the debugger, since the page's policy bars an added script.
  if (!await page.evaluate("'axe' in globalThis")) {
    await page.evaluate(readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
  }
  // A frame holds a sender's HTML, where no script runs.
  const violations: AxeResults["violations"] = await page.evaluate(
    `axe.run({ iframes: false, preload: false, resultTypes: ["violations"] }).then(({ violations }) => violations)`,
  );
  const faults = violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  assert.deepEqual(faults, []);
}

/** Fails if the page scrolls sideways at its present size. */
export async function assertFitsWidth(page: Page): Promise<void> {
  const excess = await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
  assert.equal(excess, 0, `${page.url()} is too wide by ${excess} px`);
}
