import { pastActions } from "@/lib/engine/history";
import { type Intent, intent } from "@/lib/engine/intent";
import { formatMoney, type Money, sameMoney } from "@/lib/shared/money";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { type Day, startOfDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { markInvoicePaid } from "./operations/mark-paid";
import {
  type RecordedPayment,
  recordedOn,
  recordedSince,
  undoInvoicePayment,
} from "./operations/undo-payment";
import { partyTo, shown } from "./terms";

/** What the call said of the payment that it means. */
type Which = { amount?: Money; method?: string; day?: Day };

/** Asks for the latest payment that was recorded on an invoice, of those that fit, to be removed. */
export function undoingOf(shop: Shop, invoice: Invoice, { amount, method, day }: Which): Intent {
  const recorded = recordedOn(invoice);
  const fits = (payment: RecordedPayment) =>
    sameMoney(amount ?? payment.amount, payment.amount) &&
    (method ?? payment.method) === payment.method &&
    (day ?? payment.day) === payment.day;
  return intent({
    operation: undoInvoicePayment,
    // The invoice and not the payment, or a retry would go on to remove the one before.
    target: invoice.id,
    amount: amount ?? null,
    sendsSame: (earlier) => fits(earlier.payment) && !recordedSince(earlier, invoice),
    async draft() {
      const subject = `Invoice ${invoice.number}`;
      const payment = await latestOf(shop, invoice, recorded.filter(fits));
      if (!payment) {
        const online = invoice.payments.some(({ offline }) => !offline);
        const instead = online ? " One made through PayPal can only be refunded." : "";
        fail(
          "not_found",
          `${subject} has no ${recorded.length > 0 ? "such " : ""}recorded payment.${instead}`,
        );
      }
      if (invoice.refunded.minor > invoice.paid.minor - payment.amount.minor) {
        fail(
          "wrong_status",
          `${subject} has had ${formatMoney(invoice.refunded)} refunded, which would be more than was paid. Remove the refund in PayPal first.`,
        );
      }
      return {
        plan: { invoice: shown(invoice), payment, among: recorded.map(({ id }) => id) },
        party: partyTo(invoice),
        recordAmounts: [payment.amount],
      };
    },
  });
}

/** PayPal gives the day that a payment was made. When it was recorded is known only of our own. */
async function latestOf(shop: Shop, invoice: Invoice, payments: RecordedPayment[]) {
  const ours = await pastActions(shop, [markInvoicePaid.kind], { paypalId: invoice.id });
  const recordedAt = ({ id, day }: RecordedPayment) =>
    ours.find(({ result }) => result?.payment_id === id)?.claimedAt ??
    (day ? startOfDay(day, shop.timeZone) : 0);
  return payments.toSorted((a, b) => recordedAt(a) - recordedAt(b)).at(-1);
}
