import { randomUUID } from "node:crypto";
import type { Refund } from "../paypal/payments";
import { formatMoney, sameMoney } from "../shared/money";
import type { Invoice } from "../shared/paypal-records";
import { type Assumption, holds, notTried, refused, type Sandbox } from "./smoke-trial";

const newKey = () => `paypilot-smoke-${randomUUID()}`;

/** Refunds the least that can be refunded, so that one payment serves for many runs. */
export function refundAssumptions({
  paypal: { payments, invoices, write },
  captureId = "",
}: Sandbox): Assumption[] {
  const requestId = newKey();
  const NO_INVOICE = "Give the id of an invoice's payment as PAYPAL_SMOKE_CAPTURE_ID.";
  let first: Refund;
  let invoice: Invoice | undefined;
  return [
    {
      name: "Refund",
      claim: "A payment can be refunded in part.",
      async check() {
        if (!captureId) notTried("Give the id of a payment as PAYPAL_SMOKE_CAPTURE_ID.");
        const { amount: whole, invoiceId } = await payments.getCapture(captureId);
        if (invoiceId) invoice = await invoices.get(invoiceId);
        const amount = { ...whole, minor: 1 };
        first = await write.refundCapture(captureId, { requestId, amount, customId: requestId });
        const made =
          sameMoney(first.amount, amount) && (first.status === "COMPLETED" || first.status === "PENDING");
        return holds(made, `Refund ${first.id}, of ${formatMoney(first.amount)}, is ${first.status}.`);
      },
    },
    {
      name: "Refund again",
      claim: "Under the same request id, the first refund is returned.",
      needs: "Refund",
      async check() {
        const { id } = await write.refundCapture(captureId, {
          requestId,
          amount: first.amount,
          customId: requestId,
        });
        return holds(id === first.id, `The first refund is ${first.id}, and the repeat gave ${id}.`);
      },
    },
    {
      name: "Refund label",
      claim: "A refund keeps our custom_id.",
      needs: "Refund",
      async check() {
        const { customId } = await payments.getRefund(first.id);
        return holds(customId === requestId, `Its custom_id is ${customId ?? "absent"}.`);
      },
    },
    {
      name: "Invoice refund",
      claim: "An invoice's payment can be refunded. The invoice shows it, and no more becomes due.",
      needs: "Refund",
      async check() {
        const before = invoice ?? notTried(NO_INVOICE);
        const { status, refunded, refunds, due } = await invoices.get(before.id);
        const shown =
          refunded.minor === before.refunded.minor + 1 && refunds.some(({ id }) => id === first.id);
        const ids = refunds.map(({ id }) => id ?? "no id").join(", ");
        const seen = `It is ${status}, with ${formatMoney(refunded)} refunded (${ids}) and ${formatMoney(due)} due.`;
        return holds(shown && sameMoney(due, before.due), seen);
      },
    },
  ];
}

export function payoutAssumptions({
  paypal: { write },
  payoutEmail: email = "",
  currency,
}: Sandbox): Assumption[] {
  const amount = { minor: 100, currency };
  const payout = { senderBatchId: newKey(), email, amount, note: "PayPilot smoke test" };
  let firstId: string;
  return [
    {
      name: "Payout",
      claim: "A payout to an address is accepted.",
      async check() {
        if (!email) notTried("Give a sandbox account's address as PAYPAL_SMOKE_PAYOUT_EMAIL.");
        const { id, status } = await write.createPayout(payout);
        firstId = id;
        const accepted = status === "PENDING" || status === "PROCESSING" || status === "SUCCESS";
        return holds(accepted, `Batch ${id}, of ${formatMoney(amount)} to ${email}, is ${status}.`);
      },
    },
    {
      name: "Payout again",
      claim: "A used sender_batch_id makes no second batch.",
      needs: "Payout",
      async check() {
        const { id, repeated } = await write.createPayout(payout);
        if (id !== firstId)
          throw new Error(`Under the same sender_batch_id, PayPal made a second batch, ${id}.`);
        return repeated
          ? "PayPal refuses the used sender_batch_id, and links to the first batch."
          : "PayPal answers with the first batch, as if it were new.";
      },
    },
  ];
}

/** Nobody approves these orders, so they move nothing and lapse by themselves. */
export function orderAssumptions({ paypal: { write }, currency }: Sandbox): Assumption[] {
  const back = { returnUrl: "https://example.com/paid", cancelUrl: "https://example.com/cancelled" };
  const customId = newKey();
  const order = (requestId: string, minor = 100) =>
    write.createCheckout({ requestId, customId, amount: { minor, currency }, ...back });
  return [
    {
      name: "Checkout link",
      claim: "A new order waits for its buyer, at a link.",
      async check() {
        const { id, status, approveUrl } = await order(newKey());
        const waits = status === "PAYER_ACTION_REQUIRED" || status === "CREATED";
        return holds(
          waits && approveUrl !== undefined,
          `Order ${id} is ${status}, with ${approveUrl ? "a" : "no"} link.`,
        );
      },
    },
    {
      name: "Label again",
      claim: "A custom_id is only a label: a second order may have the same.",
      needs: "Checkout link",
      harmless: true,
      check: async () => `PayPal made order ${(await order(newKey())).id}.`,
    },
    {
      name: "Key after refusal",
      claim: "A refused call does not use up its request id.",
      needs: "Label again",
      harmless: true,
      async check() {
        const requestId = newKey();
        await refused(order(requestId, 0));
        return `After a refusal, the same id made order ${(await order(requestId)).id}.`;
      },
    },
  ];
}
