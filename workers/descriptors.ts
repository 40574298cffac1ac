import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";

/** A worker keeps about five, and opens a few more while it loads. */
const SPARE_DESCRIPTORS = 16;

/** Whether a worker can be started. Without file descriptors for it the runtime panics, which nothing can catch. */
export function hasSpareDescriptors(): boolean {
  const opened: number[] = [];
  try {
    while (opened.length < SPARE_DESCRIPTORS) opened.push(openSync(devNull, "r"));
    return true;
  } catch (error) {
    return !["EMFILE", "ENFILE"].includes((error as { code?: string }).code ?? "");
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
