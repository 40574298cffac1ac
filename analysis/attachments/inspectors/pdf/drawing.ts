import type { Inspection } from "../../inspection.ts";
import { type Picture, scanPicture } from "../images/mod.ts";
import type { Operation } from "./content.ts";

type Box = { left: number; bottom: number; right: number; top: number };
type State = { matrix: number[]; isDark: boolean };

const MIN_BOXES = 60;
const [MIN_MODULES, MAX_MODULES] = [20, 180];
const MODULE_PIXELS = 4;
const MARGIN_PIXELS = 4 * MODULE_PIXELS;

/** Finds QR codes drawn as many filled boxes, each one module high. */
export class Drawing {
  #state: State = { matrix: [1, 0, 0, 1, 0, 0], isDark: true };
  #saved: State[] = [];
  #path: Box[] = [];
  #byHeight = new Map<number, Box[]>();

  visit({ operator, operands }: Operation): void {
    const numbers = operands.filter((operand) => typeof operand === "number");
    const [x, y, width, height] = numbers;
    switch (operator) {
      case "q":
        return void this.#saved.push({ ...this.#state });
      case "Q":
        this.#state = this.#saved.pop() ?? this.#state;
        return;
      case "cm":
        if (numbers.length === 6) this.#state.matrix = multiply(numbers, this.#state.matrix);
        return;
      case "g":
      case "rg":
      case "k":
      case "sc":
      case "scn": {
        const sum = numbers.reduce((total, level) => total + level, 0);
        this.#state.isDark = numbers.length === 4 ? sum > 0.5 : sum <= numbers.length * 0.6;
        return;
      }
      case "m":
      case "re":
        this.#path.push({ left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity });
        if (operator === "re") this.#extend(x + width, y + height);
        return this.#extend(x, y);
      case "l":
        return this.#extend(x, y);
      default:
        if (operator === "h") return;
        if (this.#state.isDark && "fFbB".includes(operator[0]) && operator !== "BT") this.#fill();
        this.#path.length = 0;
    }
  }

  scan(inspection: Inspection): void {
    for (const boxes of this.#byHeight.values()) {
      const picture = boxes.length >= MIN_BOXES && pictureOf(boxes);
      if (picture) scanPicture(picture, inspection);
    }
  }

  #extend(x: number, y: number): void {
    const box = this.#path.at(-1);
    if (!box) return;
    const [a, b, c, d, e, f] = this.#state.matrix;
    const [across, up] = [a * x + c * y + e, b * x + d * y + f];
    box.left = Math.min(box.left, across);
    box.right = Math.max(box.right, across);
    box.bottom = Math.min(box.bottom, up);
    box.top = Math.max(box.top, up);
  }

  #fill(): void {
    for (const box of this.#path) {
      // Rounded coordinates make heights differ slightly, so a box may join the next class.
      const size = Math.round(Math.log(box.top - box.bottom) * 10);
      if (!Number.isFinite(size)) continue;
      const group = this.#byHeight.get(size) ?? this.#byHeight.get(size - 1) ?? this.#byHeight.get(size + 1);
      if (group) group.push(box);
      else this.#byHeight.set(size, [box]);
    }
  }
}

function multiply([a, b, c, d, e, f]: number[], [g, h, i, j, k, l]: number[]): number[] {
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}

/** Null unless the boxes together make a square of a code's size. */
function pictureOf(boxes: Box[]): Picture | null {
  const all = boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    bottom: Math.min(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
    top: Math.max(a.top, b.top),
  }));
  const module = boxes[0].top - boxes[0].bottom;
  const [columns, rows] = [(all.right - all.left) / module, (all.top - all.bottom) / module];
  if (!(rows >= MIN_MODULES && rows <= MAX_MODULES && Math.abs(columns - rows) < 3)) return null;
  const place = (distance: number) => MARGIN_PIXELS + Math.round(distance / module * MODULE_PIXELS);
  const width = place(all.right - all.left) + MARGIN_PIXELS;
  const height = place(all.top - all.bottom) + MARGIN_PIXELS;
  function decode() {
    const gray = new Uint8Array(width * height).fill(255);
    for (const { left, bottom, right, top } of boxes) {
      for (let y = place(all.top - top); y < place(all.top - bottom); y++) {
        gray.fill(0, y * width + place(left - all.left), y * width + place(right - all.left));
      }
    }
    return { width, height, gray };
  }
  return { width, height, memoryBytes: width * height, decode };
}
