import { Budget } from "../../../analysis/common/budget.ts";
import { scanHtml } from "../../../analysis/html/mod.ts";

export function scan(html: string, budget = new Budget()) {
  return scanHtml(html, budget);
}
