import type { Budget, Limit } from "./budget.ts";

/** What is left of one limit, for a loop too hot to ask the budget at each turn. Running out of it scores. */
export class Allowance {
  #limit: Limit;
  #budget: Budget;
  #granted: number;
  #left: number;

  constructor(limit: Limit, budget: Budget) {
    this.#limit = limit;
    this.#budget = budget;
    this.#left = this.#granted = budget.left(limit);
  }

  /** False once more was asked for than is left. */
  spend(amount = 1): boolean {
    return (this.#left -= amount) >= 0;
  }

  /** Charges the budget, and reports any excess. Call it once, when the loop ends. */
  settle(): void {
    this.#budget.take(this.#limit, this.#granted - Math.max(0, this.#left));
    if (this.#left < 0) this.#budget.refuse(this.#limit, { excessive: true });
  }
}
