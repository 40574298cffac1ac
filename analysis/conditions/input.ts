import type { Budget } from "../common/mod.ts";
import type { EmlAnalysis } from "../schema.ts";

/** What a condition may read of one message. The functions are called only if a rule needs them. */
export interface ConditionInput
  extends Pick<EmlAnalysis, "message" | "authentication" | "links" | "attachments" | "routing" | "intents"> {
  headers(): { name: string; value: string }[];
  text(): string;
  observations: { has(id: string): boolean; list(): string[] };
  /** The upload's, so that its attached messages draw on the same steps. No refusal is reported to it. */
  budget?: Budget;
}
