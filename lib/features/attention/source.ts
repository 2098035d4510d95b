import type { AttentionItem } from "@/lib/shared/attention";
import { type Amount, formatMoney } from "@/lib/shared/money";
import type { Shop } from "@/lib/shop";

/** What there is of one kind. `count` is given where `items` holds only the first of them. */
export type Found = { items: AttentionItem[]; count?: number; totals?: Amount[]; as_of?: string };

export const ITEMS_A_KIND = 50;

type Parts = Omit<AttentionItem, "summary" | "url" | "amount"> & { path: string; amount?: Amount | null };

export function item(shop: Shop, { path, amount, ...parts }: Parts, deadlineWords?: string): AttentionItem {
  const summary = `${parts.title}${amount ? `, ${formatMoney(amount)}` : ""}: ${parts.note}${deadlineWords ? `, ${deadlineWords}` : ""}`;
  return { ...parts, summary, url: shop.url + path, amount: amount ?? undefined };
}
