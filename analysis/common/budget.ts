import type { Localized } from "../../lang.ts";
import type { Omission, Omissions } from "./omissions.ts";

/** A bound on one kind of work, for an upload and all that it holds. Declare it beside the code that spends it. */
export interface Limit {
  amount: number;
  /** Follows "the limit of". */
  name: Localized;
  /** The most that honest mail asks for, refusals included. Asking for more scores. Absent when there is no most. */
  honest?: number;
}

/** What a reader may spend, and where it says what it left out. */
export interface Ledger {
  budget: Budget;
  omissions: Omissions;
}

type Report = (omission: Omission) => void;

/** Counts work as it is done, since declared sizes are the sender's to write. */
export class Budget {
  #report: Report;
  #parent: Budget | null = null;
  /** The fraction of the parent's allowance that is kept for those who come later. */
  #reserved = 0;
  #spent = new Map<Limit, number>();
  /** Spent or refused, in the whole upload. */
  #asked = new Map<Limit, number>();

  /** `report` is told of each refusal. */
  constructor(report: Report = () => {}) {
    this.#report = report;
  }

  /**
   * The part of this budget for one of `count` items, which take their turns in order. Half of each limit is kept in
   * equal shares, so that no item can starve another, and the other half goes to whoever comes first.
   */
  share({ turn, count }: { turn: number; count: number }): Budget {
    const share = this.reportingTo(this.#report);
    share.#reserved = (count - 1 - turn) / (2 * count);
    return share;
  }

  /** The same allowance, for a reader that words its own refusals. */
  reportingTo(report: Report): Budget {
    const view = new Budget(report);
    view.#parent = this;
    view.#asked = this.#asked;
    return view;
  }

  left(limit: Limit): number {
    if (!this.#parent) return limit.amount - this.#spentOf(limit);
    const left = this.#parent.left(limit);
    return Math.max(0, left - Math.floor(this.#reserved * (left + this.#parent.#spentOf(limit))));
  }

  /** Spends it all or nothing. A refusal is reported to the analyst by itself. */
  take(limit: Limit, amount = 1): boolean {
    const asked = (this.#asked.get(limit) ?? 0) + amount;
    this.#asked.set(limit, asked);
    const isAllowed = amount <= this.left(limit);
    if (isAllowed) this.#spend(limit, amount);
    else this.refuse(limit, { excessive: asked > (limit.honest ?? Infinity) });
    return isAllowed;
  }

  /** Spends as much of `amount` as is left, and returns that. The rest is reported as refused. */
  takeUpTo(limit: Limit, amount: number): number {
    if (this.take(limit, amount)) return amount;
    const left = this.left(limit);
    this.#spend(limit, left);
    return left;
  }

  /** Reports work that was not done for want of room. */
  refuse({ name }: Limit, { excessive }: { excessive: boolean }): void {
    const what = { en: `what is past the limit of ${name.en}`, fr: `ce qui dépasse la limite de ${name.fr}` };
    this.#report({ what, excessive });
  }

  #spentOf(limit: Limit): number {
    return this.#spent.get(limit) ?? 0;
  }

  #spend(limit: Limit, amount: number): void {
    this.#spent.set(limit, this.#spentOf(limit) + amount);
    if (this.#parent) this.#parent.#spend(limit, amount);
  }
}
