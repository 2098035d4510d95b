import type { Policy } from "@/lib/policy/document";
import { type CatalogItem, itemsFitting } from "@/lib/policy/lookup";
import { formatMoney } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";

const ITEMS_SHOWN = 20;

export function catalogEntry(policy: Policy, name: string): CatalogItem | undefined {
  const fitting = itemsFitting(policy, name);
  if (fitting.length < 2) return fitting[0];
  fail("ambiguous", `"${name}" fits several catalog items: ${priceList(fitting)}. Ask which one.`, {
    candidates: fitting,
  });
}

/** The price of the item at `position`, as it would be typed. */
export function catalogPrice(policy: Policy, name: string, position: number): string {
  const { price } = catalogEntry(policy, name) ?? {};
  if (price) return `${price.value} ${price.currency}`;
  const has = policy.catalog.length > 0 ? ` It has ${priceList(policy.catalog.slice(0, ITEMS_SHOWN))}.` : "";
  fail("invalid_arguments", `"${name}" is not in the catalog, so it needs a "unit_price".${has}`, {
    arguments: { [`items.${position}.unit_price`]: "Give a price. This item is not in your catalog." },
  });
}

function priceList(entries: CatalogItem[]): string {
  return entries.map(({ name, price }) => `${name} (${formatMoney(price)})`).join(", ");
}
