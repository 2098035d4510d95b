import { readPayout } from "@/lib/books/pull/movements";
import type { Operation, Outcome } from "@/lib/engine/operation";
import type { PayoutBatch, PayoutItem } from "@/lib/paypal/payouts";
import { resolvePayee, type Vendor, vendorNamed } from "@/lib/policy/lookup";
import { currentPolicy } from "@/lib/policy/source";
import type { ErrorCode } from "@/lib/shared/error-codes";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import type { Shop } from "@/lib/shop";
import { batchCard } from "../../common/batch-card";
import { because, linesOf, nameAndEmail } from "../../common/card-words";

export type PayoutPlan = { vendor: Vendor; amount: Money; deal?: string; memo?: string };

const DEAL_SUBJECT = "Payment for ";

/** The deal that a payout's subject names, by which PayPal's records give it back after a restore. */
export function dealIn(subject: string | undefined): string | undefined {
  return subject?.startsWith(DEAL_SUBJECT) ? subject.slice(DEAL_SUBJECT.length) : undefined;
}

/** Whom a payout would go to, and the target by which its repeats are known. */
export async function payeeOf(shop: Shop, typed: string, email?: string) {
  const policy = await currentPolicy(shop);
  const vendor = resolvePayee(policy, typed, email);
  // A stranger who gives a vendor's address must meet the policy, and not pass as that vendor's repeat.
  const listed = vendorNamed(policy, vendor.name)?.email === vendor.email;
  return { vendor, target: listed ? vendor.email : nameAndEmail(vendor) };
}

export const payout: Operation<PayoutPlan> = {
  kind: "payout",
  waits: () => true,
  spend: ({ vendor, amount, deal }) => ({ kind: "payout", vendor, amount, deal }),
  // A used batch id is refused with a link to its batch, which the client follows.
  resendable: true,

  card: ({ vendor, amount, deal, memo }) => ({
    summary: `Pay ${formatMoney(amount)} to ${vendor.name}`,
    direction: "out",
    amount: toAmount(amount),
    counterparty: vendor.name,
    lines: linesOf({ To: nameAndEmail(vendor), Deal: deal, "Memo to the vendor": memo }),
  }),

  batch: {
    done: "paid",
    recurs: true,
    card: (plans, shop) =>
      batchCard(
        plans.map(({ amount, vendor }) => ({ amount, party: vendor.name })),
        shop,
        {
          direction: "out",
          parties: "vendors",
          summary: (total, whom) => `Pay ${total} to ${whom}`,
        },
      ),
  },

  // The owner may have added its vendor since. An address on the old card is kept, and must be theirs.
  async redraw(shop, plan) {
    const { vendor, target } = await payeeOf(shop, plan.vendor.name, plan.vendor.email || undefined);
    return { plan: { ...plan, vendor }, target };
  },

  async send({ write, requestId, inBatch }, plan) {
    const { vendor, amount, deal, memo } = plan;
    const batch = await write.createPayout({
      senderBatchId: requestId,
      senderItemId: requestId,
      email: vendor.email,
      amount,
      note: memo,
      subject: deal && DEAL_SUBJECT + deal,
    });
    const outcome = ofBatch(batch, plan);
    // The books can wait for the look that follows, which spares a long list one read a row.
    return inBatch && outcome.inLine ? { ...outcome, changed: [] } : outcome;
  },

  // PayPal cannot be asked for a batch by our id for it, and reporting shows an unclaimed payout as paid.
  async lookUp({ shop, paypalId }, plan) {
    // Read through the books, which then need not read it again.
    const batch = paypalId && (await readPayout(shop, paypalId));
    return batch ? { ...ofBatch(batch, plan), changed: [] } : undefined;
  },

  lookFor: ({ vendor, amount }) =>
    `Under Activity, look for a payout (mass payment) of ${formatMoney(amount)} to ${vendor.email}.`,
};

/** Why a payout ended with the vendor unpaid. */
const UNPAID: Partial<Record<PayoutItem["status"], [code: ErrorCode, what: string]>> = {
  FAILED: ["payout_failed", "PayPal could not make the payout"],
  BLOCKED: ["payout_blocked", "PayPal blocked the payout"],
  RETURNED: ["payout_returned", "The payout was never claimed, and has returned to your balance"],
  REFUNDED: ["payout_returned", "The vendor sent the payout back"],
  REVERSED: ["payout_returned", "PayPal reversed the payout"],
};

/** A batch's success only means that PayPal has dealt with it. Its item says who has the money. */
function ofBatch({ id, status, items: [item] }: PayoutBatch, plan: PayoutPlan): Outcome {
  if (status === "DENIED" || status === "CANCELED") {
    const what = `PayPal ${status === "DENIED" ? "denied" : "cancelled"} the payout`;
    return { ...factsOf(id, status, item), ...unpaid("payout_denied", what, plan) };
  }
  return item ? ofItem(item, plan) : { ...factsOf(id, "PENDING"), ...IN_PROGRESS };
}

function ofItem(item: PayoutItem, plan: PayoutPlan): Outcome {
  const facts = factsOf(item.batchId, item.status, item);
  const ending = UNPAID[item.status];
  if (ending) {
    const reason = item.status === "RETURNED" ? "" : because(item.error?.issue);
    return { ...facts, ...unpaid(ending[0], ending[1] + reason, plan) };
  }
  switch (item.status) {
    case "SUCCESS":
      return { ...facts, ...paid(plan) };
    case "UNCLAIMED": {
      const message = `The payout is unclaimed: ${plan.vendor.email} has no confirmed PayPal account. It returns after 30 days, or an approver can take it back now.`;
      return { ...facts, status: "submitted", message };
    }
    case "ONHOLD":
      return { ...facts, status: "submitted", message: "PayPal is holding the payout for review." };
    default:
      return { ...facts, ...IN_PROGRESS };
  }
}

const IN_PROGRESS = {
  inLine: true,
  status: "submitted",
  message: "PayPal has accepted the payout and is processing it.",
} as const;

function paid({ vendor, amount }: PayoutPlan) {
  return { status: "succeeded", message: `Paid ${formatMoney(amount)} to ${vendor.name}.` } as const;
}

function unpaid(code: ErrorCode, what: string, { vendor }: PayoutPlan) {
  return {
    status: "failed",
    error: { code, message: `${what}. ${vendor.name} does not have the money.` },
  } as const;
}

function factsOf(batchId: string, status: string, item?: PayoutItem) {
  return {
    paypalId: batchId,
    changed: [{ kind: "payout", id: batchId }],
    result: {
      batch_id: batchId,
      item_id: item?.id,
      transaction_id: item?.transactionId,
      status: status.toLowerCase(),
      fee: item?.fee && toAmount(item.fee),
      can_take_back: status === "UNCLAIMED",
    },
  } satisfies Partial<Outcome>;
}
