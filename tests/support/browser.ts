import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Page } from "playwright-core";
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
      await using browser = await chromium.launch({ executablePath, args });
      const page = await browser.newPage({ locale: "en-GB" });
      page.setDefaultTimeout(15_000);
      const foreignRequests: string[] = [];
      await page.route((url) => url.origin !== app.origin, (route) => {
        foreignRequests.push(route.request().url());
        return route.abort();
      });
      await page.goto(app.origin);
      await page.getByLabel("API key").fill(app.token);
      await page.keyboard.press("Enter");
      await page.getByRole("button", { name: "Sign out" }).waitFor();
      await body({ page, app, foreignRequests });
    },
  });
}
