import { basketOf } from "../../shared/invoice-totals";
import type { Shop } from "../../shop";
import { offlineEntries } from "../answers/offline";
import type { Days } from "../answers/period";
import { type Postings, postingMaker, refunded } from "./posting";

/** Cash, checks and transfers that were recorded on invoices: the payments, and the refunds. */
export async function offlinePostings(shop: Shop, days: Days): Promise<Postings[]> {
  const { post, payers } = postingMaker();
  const sales: Postings = { kind: "sale", offline: true, rows: [], payers };
  const refunds: Postings = { kind: "refund", offline: true, rows: [], payers };
  for (const { invoice, customer, day, amount, tax, first } of await offlineEntries(shop, days)) {
    const { minor: grossMinor, currency } = amount;
    const movement = { day, currency, customer, grossMinor, taxMinor: tax.minor, feeMinor: 0 };
    const basket = basketOf(invoice);
    const whole = { minor: invoice.total.minor, taxMinor: invoice.tax.minor };
    if (grossMinor < 0) refunds.rows.push(...post({ ...movement, ...refunded(basket, whole, -grossMinor) }));
    else sales.rows.push(...post({ ...movement, basket, quantities: first ? "here" : "earlier" }));
  }
  return [sales, refunds];
}
