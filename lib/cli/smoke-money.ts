import { randomUUID } from "node:crypto";
import type { PayPal } from "../paypal/client";
import type { Refund } from "../paypal/payments";
import { formatMoney, sameMoney } from "../shared/money";
import { runSteps } from "./findings";

/** Refunds the least that can be refunded, so that one payment serves for many runs. */
export function refundAndRepeat({ payments, write }: PayPal, captureId: string) {
  const requestId = `paypilot-smoke-${randomUUID()}`;
  let first: Refund;
  return runSteps({
    async Refund() {
      const amount = { ...(await payments.getCapture(captureId)).amount, minor: 1 };
      first = await write.refundCapture(captureId, { requestId, amount });
      const words = `Refund ${first.id}, of ${formatMoney(first.amount)}, is ${first.status}.`;
      if (sameMoney(first.amount, amount) && (first.status === "COMPLETED" || first.status === "PENDING"))
        return words;
      throw new Error(words);
    },
    async "Refund again"() {
      const { id } = await write.refundCapture(captureId, { requestId, amount: first.amount });
      if (id === first.id) return "Under the same request id, PayPal returns the first refund.";
      throw new Error(`Under the same request id, PayPal made a second refund, ${id}.`);
    },
  });
}

export function payoutAndRepeat({ write }: PayPal, email: string, currency: string) {
  const amount = { minor: 100, currency };
  const payout = {
    senderBatchId: `paypilot-smoke-${randomUUID()}`,
    email,
    amount,
    note: "PayPilot smoke test",
  };
  let firstId: string;
  return runSteps({
    async Payout() {
      const { id, status } = await write.createPayout(payout);
      firstId = id;
      const words = `Batch ${id}, of ${formatMoney(amount)} to ${email}, is ${status}.`;
      if (status === "PENDING" || status === "PROCESSING" || status === "SUCCESS") return words;
      throw new Error(words);
    },
    async "Payout again"() {
      const { id, repeated } = await write.createPayout(payout);
      if (id !== firstId)
        throw new Error(`Under the same sender_batch_id, PayPal made a second batch, ${id}.`);
      return repeated
        ? "PayPal refuses the used sender_batch_id, and links to the first batch."
        : "PayPal answers with the first batch, as if it were new.";
    },
  });
}
