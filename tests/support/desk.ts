/// <reference lib="dom" />
import { Buffer } from "node:buffer";
import type { Page } from "playwright-core";

export type Files = Record<string, string | Uint8Array>;

/** Gives files to the desk's picker. */
export const choose = (page: Page, files: Files) =>
  page.locator("input[type=file]:not([webkitdirectory])").setInputFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "message/rfc822",
      buffer: Buffer.from(content),
    })),
  );

export const mbox = (messages: string[]) =>
  messages.map((message) => `From a@a.example Tue Oct  6 09:00:00 2026\n${message}\n\n`).join("");

/** Waits until the desk counts this many results, and has nothing left to do. */
export async function analysed(page: Page, count: number) {
  await page.getByRole("heading", { name: new RegExp(`^${count} messages? (in|en) `) }).waitFor({ timeout: 120_000 });
  await page.locator(".queue-progress progress").waitFor({ state: "detached" });
}
