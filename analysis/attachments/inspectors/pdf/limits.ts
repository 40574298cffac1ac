import type { Limit } from "../../../common/budget.ts";

export const PAGES: Limit = {
  amount: 15,
  name: { en: "15 PDF pages searched for images", fr: "15 pages PDF examinées pour leurs images" },
};
