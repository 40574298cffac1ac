import { showStatus } from "./terminal.ts";

const REDRAW_MS = 100;
const BAR_CELLS = 24;
const USUAL_COLUMNS = 80;

export interface Progress {
  count: number;
  elapsedMs: number;
  /** From 0 to 1, or null while the size of the input is unknown. */
  share: number | null;
}

/** Shorter than `columns`, since a line that wraps cannot be rewritten. */
export function renderProgress({ count, elapsedMs, share }: Progress, columns: number): string {
  const figures = `${count} analysed  ${Math.round(count / Math.max(elapsedMs, 1) * 1000)}/s`;
  if (share === null) return figures.slice(0, columns - 1);
  const filled = Math.floor(share * BAR_CELLS);
  const text = `${String(Math.floor(share * 100)).padStart(3)}%  ${figures}`;
  const withBar = `[${"#".repeat(filled).padEnd(BAR_CELLS, "-")}] ${text}`;
  return withBar.length < columns ? withBar : text.slice(0, columns - 1);
}

/** One line of standard error, when that is a terminal. */
export class ProgressBar {
  readonly #isWanted = Deno.stderr.isTerminal();
  readonly #startedMs = performance.now();
  #drawnMs = -Infinity;
  #isShown = false;

  show(count: number, share: number | null): void {
    const now = performance.now();
    if (!this.#isWanted || now - this.#drawnMs < REDRAW_MS) return;
    this.#drawnMs = now;
    this.#isShown = true;
    // A terminal that was never given a size says 0.
    const columns = Deno.consoleSize().columns || USUAL_COLUMNS;
    showStatus(renderProgress({ count, elapsedMs: now - this.#startedMs, share }, columns));
  }

  /** To be called before anything else is printed. */
  clear(): void {
    if (this.#isShown) showStatus("");
    this.#isShown = false;
  }
}
