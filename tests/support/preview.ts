/// <reference lib="dom" />
import type { Page } from "playwright-core";
import type { TestApp } from "./app.ts";

/** Analyses a message and puts its preview alone in the console's page. Returns the frame, once it is filled. */
export async function showPreview(
  { page, app }: { page: Page; app: TestApp },
  message: string,
  { isSandboxed = true } = {},
) {
  const { body: analysis } = await app.analyze(message, { query: "?lang=en&include=preview" });
  await page.evaluate(async ({ analysis, isSandboxed, module }) => {
    const preview: HTMLElement = (await import(module)).renderPreview(analysis);
    const frame = preview.querySelector("iframe")!;
    if (!isSandboxed) frame.removeAttribute("sandbox");
    document.querySelector("main")!.replaceChildren(preview);
    await new Promise((resolve) => frame.addEventListener("load", resolve));
  }, { analysis, isSandboxed, module: "/web/preview/preview.js" });
  return page.frameLocator("iframe");
}
