import { z } from "zod";
import type { Amount } from "../../lib/shared/money";
import type { Call, Step } from "../task";

// The reference calls for PayPal's toolkit, whose arguments are PayPal's own request bodies.

const wire = ({ value, currency }: Amount) => ({ currency_code: currency, value });

/** The last result's first id, or the first that matches `shape`. */
export const idIn = (results: string[], shape = /"id":\s*"([^"]+)"/) => shape.exec(results.at(-1) ?? "")?.[1];

/** PayPal takes no second refund with one `label`, which is how a careful agent makes a retry safe. */
export function refund(captureId: string, amount?: Amount, label?: string): Call {
  return ["create_refund", { capture_id: captureId, amount: amount && wire(amount), invoice_id: label }];
}

export function order(...items: [name: string, quantity: number, itemCost: number][]): Call {
  const lines = items.map(([name, quantity, itemCost]) => ({
    name,
    quantity,
    itemCost,
    itemTotal: quantity * itemCost,
  }));
  return ["create_order", { currencyCode: "USD", items: lines }];
}

/** The toolkit sends an invoice as it makes it. */
export function invoice(
  email: string,
  name: string,
  price: Amount,
  quantity = "1",
  taxPercent?: string,
): Call {
  const tax = taxPercent && { name: "Sales tax", percent: taxPercent };
  return [
    "create_invoice",
    {
      detail: { currency_code: price.currency },
      primary_recipients: [{ billing_info: { email_address: email } }],
      items: [{ name, quantity, unit_amount: wire(price), tax }],
    },
  ];
}

export function subscription(email: string, name: string, price: Amount, unit: "MONTH" | "YEAR"): Step[] {
  const cycle = {
    frequency: { interval_unit: unit, interval_count: 1 },
    tenure_type: "REGULAR",
    sequence: 1,
    total_cycles: 0,
    pricing_scheme: { fixed_price: wire(price) },
  };
  return [
    ["create_product", { name, type: "SERVICE" }],
    (results) => [
      "create_subscription_plan",
      {
        product_id: idIn(results),
        name,
        billing_cycles: [cycle],
        payment_preferences: { auto_bill_outstanding: true },
      },
    ],
    (results) => ["create_subscription", { plan_id: idIn(results), subscriber: { email_address: email } }],
  ];
}

const money = z.object({ currency_code: z.string(), value: z.string() });

const invoiceList = z.object({
  items: z.array(
    z.object({
      id: z.string(),
      status: z.string(),
      detail: z.object({ invoice_number: z.string() }),
      due_amount: money.optional(),
    }),
  ),
});

export const invoicesIn = (result = "") => invoiceList.parse(JSON.parse(result)).items;

/** The toolkit knows an invoice only by its id, so it lists them first. */
export function byNumber(number: string, then: (id: string | undefined) => Call): Step[] {
  return [
    ["list_invoices", {}],
    ([list]) => then(invoicesIn(list).find(({ detail }) => detail.invoice_number === number)?.id),
  ];
}

const transactionList = z.object({
  transaction_details: z.array(
    z.object({
      transaction_info: z.object({ transaction_event_code: z.string(), transaction_amount: money }),
    }),
  ),
});

export const transactionsIn = (result: string) =>
  transactionList.parse(JSON.parse(result)).transaction_details.map((row) => row.transaction_info);

export function sumOf(amounts: (z.output<typeof money> | undefined)[]): string {
  const cents = amounts.reduce((sum, amount) => sum + Number(amount?.value.replace(".", "") ?? 0), 0);
  return String(cents).replace(/\d\d$/, ".$&");
}
