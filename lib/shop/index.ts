import type { Store } from "@/db/store";
import type { PayPal } from "../paypal/client";
import type { LastCopy } from "../shared/stored-books";
import type { Clock } from "../shared/time";

/** One PayPal account and all that is needed to work it. The runtime makes each one once. */
export type Shop = {
  /** On every row, so that an action made against the sandbox can never run against live. */
  account: string;
  mode: "simulator" | "sandbox" | "live";
  store: Store;
  paypal: PayPal;
  now: Clock;
  /** Keys the audit chain and seals plans. It is never in the database. */
  secret: string;
  currency: string;
  timeZone: string;
  /** The server's own address, without a trailing slash. */
  url: string;
  /** Each kind of write to PayPal. The runtime hands them over, so that the engine knows no feature. */
  operations: ReadonlyMap<string, unknown>;
  actionTtlMs: number;
  policyFile?: string;
  /** Only in the public demo: counts what a list is about to store, and throws if the shop is full. */
  takeRoom?(bytes: number): void;
  /** Only while the card of a list is drawn: see shared-reads.ts. */
  sharedReads?: Map<string, Promise<unknown>>;
  /** Set for one answer that may come from the last copy of the books (books/last-copy.ts). */
  onLastCopy?(used: LastCopy): void;
};
