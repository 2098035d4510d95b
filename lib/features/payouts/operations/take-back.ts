import type { Operation, Outcome } from "@/lib/engine/operation";
import type { PayoutItem } from "@/lib/paypal/payouts";
import { formatMoney, toAmount } from "@/lib/shared/money";
import { linesOf, nameAndEmail } from "../../common/card-words";
import type { PayoutPlan } from "./payout";

type Plan = PayoutPlan & { itemId: string };

export const payoutTakeBack: Operation<Plan> = {
  kind: "payout_take_back",
  // No tool leads here. Only an approver can ask, and their asking is the decision.
  waits: () => false,
  // A payout can return only once.
  resendable: true,

  card: ({ vendor, amount, deal, itemId }) => ({
    summary: `Take back ${formatMoney(amount)} that ${vendor.name} has not claimed`,
    direction: "in",
    amount: toAmount(amount),
    counterparty: vendor.name,
    lines: linesOf({ "Sent to": nameAndEmail(vendor), Deal: deal, "Payout id": itemId }),
  }),

  async send({ write }, { itemId }) {
    const item = await write.cancelPayoutItem(itemId);
    return (
      ending(item) ?? { status: "submitted", paypalId: item.id, message: "PayPal is returning the payout." }
    );
  },

  lookUp: async ({ shop }, { itemId }) => ending(await shop.paypal.payouts.getItem(itemId)),

  lookFor: ({ vendor, amount }) =>
    `Under Activity, see whether the payout of ${formatMoney(amount)} to ${vendor.email} shows as returned.`,
};

function ending({ id, batchId, status, amount }: PayoutItem): Outcome | undefined {
  const facts = { paypalId: id, changed: [{ kind: "payout", id: batchId }] } satisfies Partial<Outcome>;
  if (status === "RETURNED") {
    return { ...facts, status: "succeeded", message: `${formatMoney(amount)} is back in your balance.` };
  }
  if (status !== "SUCCESS") return undefined;
  const message = "The vendor claimed the payout first, so it cannot be taken back.";
  return { ...facts, status: "failed", error: { code: "not_unclaimed", message } };
}
