import { z } from "zod";
import { currentPolicy } from "@/lib/policy/source";
import { atArgument } from "@/lib/shared/argument-faults";
import { formatMoney, type Money, sameMoney, scaleDecimal, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { parseCurrency, parseMoney } from "@/lib/shared/typed-money";
import type { Shop } from "@/lib/shop";
import { amount, count, currency, line, reference } from "./arguments";
import { catalogEntry, catalogPrice } from "./catalog";
import { type Item, lineTotal, QUANTITY_DIGITS, type Sale } from "./sale";

const quantity = count
  .refine((typed) => /^\d{1,6}(\.\d+)?$/.test(typed) && Boolean(scaleDecimal(typed, QUANTITY_DIGITS)), {
    error: "is not a quantity above zero, such as 3 or 7.5",
  })
  .overwrite((typed) => String(Number(typed)));

const item = z.strictObject({
  name: line(127),
  quantity: quantity.optional(),
  unit_price: amount.optional().describe("Omit for catalog price"),
});

/** What a link and a charge both take. */
export const saleArguments = {
  amount: amount.optional(),
  items: z.array(item).max(100).optional(),
  currency: currency.optional(),
  description: line(127).optional(),
  reference: reference.optional(),
};

type Typed = z.output<z.ZodObject<typeof saleArguments>>;

/** What is sold and for how much. */
export async function readSale(shop: Shop, typed: Typed): Promise<Sale> {
  const { description, reference, items: listed = [] } = typed;
  const hint = { currency: typed.currency && parseCurrency(typed.currency), fallback: shop.currency };
  if (listed.length === 0) {
    if (typed.amount === undefined) fail("invalid_arguments", 'Give "amount", or "items".');
    const figure = typed.amount;
    return { amount: atArgument("amount", () => parseMoney(figure, hint)), description, reference };
  }

  const policy = await currentPolicy(shop);
  const [only] = listed.length === 1 && (listed[0]?.quantity ?? "1") === "1" ? listed : [];
  const items: Item[] = [];
  let fromCatalog = false;
  for (const each of listed) {
    const entry = atArgument(`items.${items.length}.name`, () => catalogEntry(policy, each.name));
    // One thing and an amount: the amount is its price.
    const price = each.unit_price ?? (only && typed.amount) ?? catalogPrice(policy, each.name, items.length);
    const unitPrice = atArgument(`items.${items.length}.unit_price`, () =>
      parseMoney(price, { ...hint, fallback: entry?.price.currency ?? shop.currency }),
    );
    hint.currency = unitPrice.currency;
    items.push({ name: entry?.name ?? each.name, quantity: each.quantity ?? "1", unitPrice });
    if (entry) fromCatalog = true;
  }

  const total = totalOf(items, hint.currency ?? shop.currency);
  const stated = typed.amount === undefined ? total : parseMoney(typed.amount, hint);
  if (!sameMoney(stated, total)) {
    const code = fromCatalog ? "price_mismatch" : "invalid_arguments";
    fail(
      code,
      `The items come to ${formatMoney(total)}, not ${formatMoney(stated)}. Give "items" or "amount".`,
    );
  }
  return { amount: total, items, description, reference };
}

/** Read back as if typed, so that a sum meets the same bounds as any amount. */
function totalOf(items: Item[], currency: string): Money {
  const minor = items.reduce((sum, each) => sum + lineTotal(each).minor, 0);
  if (!Number.isSafeInteger(minor)) fail("invalid_amount", "The items come to too large an amount.");
  return parseMoney(toAmount({ minor, currency }).value, { currency, fallback: currency });
}
