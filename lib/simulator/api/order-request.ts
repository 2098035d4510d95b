import { z } from "zod";
import type { NewOrder } from "../account/orders";
import { unprocessable } from "../errors";
import { type MoneyField, moneyField, positiveSum, toMinor } from "../money";

const label = z.string().min(1).max(127);
const webAddress = z.url({ protocol: /^https?$/ }).optional();

export const returnAddresses = z.object({ return_url: webAddress, cancel_url: webAddress }).optional();

const SIGNS = {
  item_total: 1,
  tax_total: 1,
  shipping: 1,
  handling: 1,
  insurance: 1,
  shipping_discount: -1,
  discount: -1,
};

const unit = z.object({
  amount: moneyField.extend({ breakdown: z.record(z.string(), moneyField).optional() }),
  items: z
    .array(
      z.object({
        name: label,
        quantity: z.coerce.string().regex(/^[1-9]\d{0,9}$/),
        unit_amount: moneyField,
        tax: moneyField.optional(),
      }),
    )
    .optional(),
  description: label.optional(),
  invoice_id: label.optional(),
  custom_id: label.optional(),
});

const source = z.object({
  vault_id: z.string().optional(),
  experience_context: returnAddresses,
  attributes: z
    .object({ vault: z.object({ store_in_vault: z.literal("ON_SUCCESS") }).optional() })
    .optional(),
});

export const orderRequest = z.object({
  intent: z.enum(["CAPTURE", "AUTHORIZE"]),
  purchase_units: z.tuple([unit]),
  payment_source: z
    .object({ paypal: source.optional(), card: source.required({ vault_id: true }).optional() })
    .optional(),
  application_context: returnAddresses,
});

/** What is bought, once its sums are found to add up. */
export function purchaseOf({
  intent,
  purchase_units: [given],
}: z.output<typeof orderRequest>): Omit<NewOrder, "status"> {
  const { minor, currency } = positiveSum(given.amount);
  function minorOf(money: MoneyField | undefined): number {
    if (money && money.currency_code !== currency) {
      throw unprocessable("MULTI_CURRENCY_ORDER", "Every amount must be in one currency.");
    }
    return toMinor(money?.value ?? "0", currency);
  }

  const parts = given.amount.breakdown;
  const signed = Object.entries(SIGNS).filter(([name]) => parts?.[name]);
  const total = signed.reduce((sum, [name, sign]) => sum + sign * minorOf(parts?.[name]), 0);
  if (parts && total !== minor) throw unprocessable("AMOUNT_MISMATCH", "The breakdown does not add up.");

  for (const [field, name, issue] of [
    ["unit_amount", "item_total", "ITEM_TOTAL"],
    ["tax", "tax_total", "TAX_TOTAL"],
  ] as const) {
    if (!given.items?.some((item) => item[field])) continue;
    if (!parts?.[name]) throw unprocessable(`${issue}_REQUIRED`, `The items need a ${name}.`);
    const sum = given.items.reduce((all, item) => all + minorOf(item[field]) * Number(item.quantity), 0);
    if (sum !== minorOf(parts[name]))
      throw unprocessable(`${issue}_MISMATCH`, `The items do not make ${name}.`);
  }

  return {
    intent,
    minor,
    currency,
    breakdown: parts && Object.fromEntries(signed.map(([name]) => [name, minorOf(parts[name])])),
    items: given.items?.map((item) => ({
      name: item.name,
      quantity: Number(item.quantity),
      unitMinor: minorOf(item.unit_amount),
    })),
    description: given.description,
    reference: given.invoice_id,
    customId: given.custom_id,
  };
}
