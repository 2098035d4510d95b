import type { Locked } from "../audit/chain";
import type { Change } from "../books/changes";
import type { PayPal } from "../paypal/client";
import type { Spend } from "../policy/decide";
import type { Card, Concern } from "../shared/action";
import type { Money } from "../shared/money";
import type { Problem } from "../shared/problem";
import type { Shop } from "../shop";

/**
 * One kind of write to PayPal. A plan is plain JSON with everything resolved. An operation knows
 * nothing of queues, retries or logs.
 */
export type Operation<Plan> = {
  /** Stored with each action, so it never changes. */
  kind: string;
  /** False for what happens at once, such as a draft. */
  waits(plan: Plan): boolean;
  card(plan: Plan, shop: Pick<Shop, "timeZone" | "currency">): Card;
  /** How many of these read as one card, and the word for those that are done: "20 paid". */
  batch?: {
    card(plans: Plan[], shop: Pick<Shop, "timeZone" | "currency">): Card;
    done: string;
    /** Settles what depends on which rows go, and is on no row's card: the numbers of invoices. */
    arrange?(plans: Plan[]): Plan[];
    /** Its lists name much the same people each time, so a card says what differs from the last. */
    recurs?: true;
  };
  /**
   * Nobody is owed it, as with a reminder. It is wanted again after a day, another of its kind that goes
   * first makes it stale, and a batch that passes over it has not failed.
   */
  skippable?: true;
  /** The waiting cards that this makes untrue. They are withdrawn as it is released, and then drawn again. */
  displaces?(plan: Plan): { kind: string; target: string } | undefined;
  /** The plan for the same target as PayPal's records stand now. Without it, only one that is not stale is asked again. */
  redraw?(shop: Shop, plan: Plan): Promise<PreparedPlan<Plan>>;
  /** What the policy judges. Only refunds, charges and payouts have it. */
  spend?(plan: Plan): Spend;
  /** Where the Confirm approves payments to come: one of them, and the most that they come to. */
  series?(plan: Plan): Series | undefined;
  /** In place of `send`, for a change to PayPilot's own records: it commits with its release. See `ownChange`. */
  apply?(release: Release, plan: Plan): Promise<Outcome>;
  /** Reads PayPal just before it is sent, and says why the card is no longer true, if it is not. */
  whyStale?(shop: Shop, plan: Plan): Promise<string | undefined>;
  /**
   * Asks PayPal, and lets its errors through: whether one means failed or unknown is worked out from
   * what `attempt.write` saw. Returns `failed` only where PayPal's records show a failure.
   */
  send(attempt: Attempt, plan: Plan): Promise<Outcome>;
  /** True only if PayPal itself turns a second, identical `send` into the first. */
  resendable: boolean;
  /** Finds in PayPal's records how an unanswered or submitted action stands. Undefined: no trace. */
  lookUp(trace: AttemptContext, plan: Plan): Promise<Outcome | undefined>;
  /** Tells a person what to look for in PayPal when `lookUp` cannot say. */
  lookFor(plan: Plan): string;
  /** False if a finished action is no reason to hold back another, as when its invoice is since paid. */
  stillRepeats?(trace: AttemptContext, plan: Plan): Promise<boolean>;
};

export type Series = { each: Spend; total: Money };

export type Release = {
  tx: Locked;
  shop: Shop;
  actionId: string;
  /** Whoever confirmed it last, or else asked for it. */
  by: string;
  approvers: { id: string; name: string }[];
};

/** What is known of an action's dealings with PayPal. */
export type AttemptContext = {
  shop: Shop;
  /** Derived from the action's random id: the request id, and the tag by which we know our own work. */
  requestId: string;
  /** When its first attempt began. */
  claimedAt: number;
  /** From an earlier `submitted` outcome. */
  paypalId: string | undefined;
  notes: Readonly<Record<string, string>>;
};

export type Attempt = AttemptContext & {
  /** False for a resend, when an earlier attempt may have landed. */
  first: boolean;
  inBatch: boolean;
  write: PayPal["write"];
  /** Commits notes, such as a reserved invoice number, for a later attempt or `lookUp` to find. */
  remember(notes: Record<string, string>): Promise<void>;
};

export type Outcome = {
  paypalId?: string;
  result?: Record<string, unknown>;
  /** What the books must read again. */
  changed?: Change[];
  /** PayPal has not got round to it yet, and so not to what was sent after it either. */
  inLine?: true;
} & ({ status: "succeeded" | "submitted"; message: string } | { status: "failed"; error: Problem });

/** The values in a plan that a model may have chosen, so that each can be traced to where it came from. */
export type Origins = {
  /** The counterparty. `aliases` point at them as surely as a name: an invoice number, a payment id. */
  party?: { name: string; email?: string; aliases?: string[]; isNew?: boolean };
  /** Figures that records supply for this very plan: the payment's total, its remainder, a catalog price. */
  recordAmounts?: Money[];
  /** What the amount was worked out from, so that a total which nobody typed can still be traced. */
  items?: { name?: string; quantity: string; unitPrice: Money }[];
  /** What else changes the total: a discount, shipping, tax. */
  extras?: ({ label: string } & ({ amount: Money } | { percent: string }))[];
  /** Addresses that get a copy. */
  copies?: string[];
  /** Wording that someone will read: a note, a memo, a reason, a description. */
  notes?: (string | undefined)[];
  tracking?: string;
};

export type PreparedPlan<Plan> = Origins & {
  plan: Plan;
  /** Why this must wait, though its kind needs no Confirm: it completes "This waits, because". */
  heldBack?: string;
  /** What to park in place of `plan` if that cannot happen at once: a draft and its sending as one card. */
  heldPlan?: Plan;
  /** From `redraw`, where what it acts on is now known by another name. */
  target?: string;
  /** For a series: one occurrence, whose amount and recipient are what was asked for. */
  each?: { operation: Operation<unknown>; plan: unknown };
  /** It takes all that was left, so a later call that omits the amount is its repeat. */
  tookRest?: boolean;
  /** Carried over from an earlier step, as from a draft to its sending. */
  warnings?: Concern[];
};

/** The operation behind a stored action. */
export function operationOf({ operations }: Pick<Shop, "operations">, kind: string): Operation<unknown> {
  const operation = operations.get(kind);
  if (!operation) throw new Error(`No operation is registered as "${kind}".`);
  return operation as Operation<unknown>;
}
