import type { Concern } from "../shared/action";
import type { Amount } from "../shared/money";
import type { Policy, SpendKind } from "./document";

/** How much of one daily cap is taken, by what waits as well as by what was sent. */
export type CapUse = { kind: SpendKind; cap: Amount; used: Amount; left: Amount };

export type PolicyReply = {
  policy: Policy;
  /** A policy from a file is changed there, and not on the page. */
  source: "page" | "file";
  /** Send it back as `If-Match`, so that saving cannot undo another owner's edit. */
  revision: string;
  caps: CapUse[];
  /** Vendors' addresses whose first payout is still to come, and will wait. */
  new_addresses: string[];
};

/** What would happen to a payment, were it asked for now. */
export type PreviewReply = {
  verdict: "automatic" | "waits" | "refused";
  /** How many people must confirm it, unless it is refused. */
  approvals_needed?: number;
  /** The rule that applies, as a sentence. */
  rule: string;
  /** The refusal's code. */
  code?: string;
  warnings: Concern[];
};
