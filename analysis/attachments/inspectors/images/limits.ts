import type { Limit } from "../../../common/mod.ts";

export const PIXELS: Limit = { amount: 40_000_000, name: { en: "40 million pixels", fr: "40 millions de pixels" } };
export const IMAGES: Limit = { amount: 2000, honest: 2000, name: { en: "2,000 images", fr: "2 000 images" } };

/** Turns of the decoder's loops. A photograph takes about three a pixel. */
export const SEARCH_STEPS: Limit = {
  amount: 150_000_000,
  name: { en: "150 million steps of QR search", fr: "150 millions d'étapes de recherche de codes QR" },
};

/** The steps that a picture's size does not account for. */
export const MARK_STEPS: Limit = {
  amount: 30_000_000,
  honest: 15_000_000,
  name: {
    en: "30 million steps spent on QR corner marks",
    fr: "30 millions d'étapes passées sur des repères de code QR",
  },
};
