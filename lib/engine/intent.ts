import type { StoredBatch } from "@/db/schema";
import type { Action, Concern } from "../shared/action";
import type { BatchFile } from "../shared/batches";
import type { Amount, Money } from "../shared/money";
import type { Problem } from "../shared/problem";
import type { Operation, PreparedPlan } from "./operation";

/** What a tool asks for: enough to recognise a repeat, and how to make the plan if it is none. */
export type Intent<Plan = unknown> = {
  operation: Operation<Plan>;
  /** What it acts on: a capture, an invoice, a customer's email. Null never repeats. */
  target: string | null;
  /** "rest" is an omitted amount that means all that is left. */
  amount: Money | "rest" | null;
  /** The call's `reference` or `deal`. */
  reference?: string;
  repeat?: boolean;
  /** The occurrence of a series that it carries out, which has one live action at most. */
  occurrence?: { scheduleId: string; key: string };
  /** Whether a match's plan sends all else that this call would. Without it, the rest is of no account. */
  sendsSame?(earlier: Plan): boolean;
  draft(): Promise<PreparedPlan<Plan>>;
  /** Prepares what follows once this has its action, as the sending of a draft. */
  next?(made: Proposed): Promise<{ intent?: Intent; result?: Record<string, unknown> }>;
};

/** Lets TypeScript check an intent's parts against its operation. */
export function intent<Plan>(wanted: Intent<Plan>): Intent {
  return wanted;
}

export type Proposed = { action: Action; repeated?: true; result?: Record<string, unknown> };

export type ReadyRow = Pick<Intent, "target" | "reference" | "occurrence"> & {
  row: number;
  prepared: PreparedPlan<unknown>;
};

export type LeftOutRow = { row: number; counterparty: string; amount?: Amount | null; error: Problem };

/** Many writes of one kind under one card. */
export type Batch = {
  operation: Operation<unknown>;
  rows: (ReadyRow | LeftOutRow)[];
  /** Rows of two stated periods are never equal, and those of the same one are, however old. */
  period?: string;
  repeat?: boolean;
  file?: BatchFile;
  /** How its rows were found, where they come from the books. */
  scope?: string;
  /** The batch whose failed rows these are. */
  retries?: StoredBatch["retries"];
  /** About the list as a whole. */
  warnings?: Concern[];
};
