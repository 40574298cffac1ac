import type { Limit } from "../../../common/budget.ts";

export const PIXELS: Limit = { amount: 40_000_000, name: { en: "40 million pixels", fr: "40 millions de pixels" } };
export const IMAGES: Limit = { amount: 40, name: { en: "40 images", fr: "40 images" } };
export const MARKS: Limit = { amount: 10_000, name: { en: "10,000 QR corner marks", fr: "10 000 repères de code QR" } };
