import { daysOr, spanOf } from "@/lib/books/answers/period";
import { freshPayments, paymentsAsOf } from "@/lib/books/fresh";
import { itemsOf, salesIn } from "@/lib/books/sold-items";
import type { Batch } from "@/lib/engine/intent";
import type { ToolContext } from "@/lib/engine/tool";
import { failAt } from "@/lib/shared/argument-faults";
import { MAX_ROWS } from "@/lib/shared/batches";
import { fail } from "@/lib/shared/problem";
import { type Day, formatDay } from "@/lib/shared/time";
import { listNames } from "../payments/refund-item";
import { matching } from "../reports/matching";
import { prepareRows } from "./prepare-rows";

type Asked = { item: string; from?: Day; to?: Day };

/** A refund of one item to everyone who bought it in those days. */
export async function fromRecall(
  { shop, cause }: ToolContext,
  { item: typed, ...asked }: Asked,
): Promise<Batch> {
  if (!asked.from)
    fail("invalid_arguments", 'Say since when, as "from": the first day on which it was sold.');
  const days = daysOr(shop, asked);
  const span = spanOf(shop, days);
  const { notice } = paymentsAsOf(shop, await freshPayments(shop, span), span);

  const sold = new Map<string, { key: string; name: string; payments: string[] }>();
  let unlisted = 0;
  for await (const sale of salesIn(shop, span)) {
    const items = itemsOf(sale)?.items ?? [];
    if (items.length === 0) unlisted++;
    for (const { key, name } of items) {
      if (!sold.has(key)) sold.set(key, { key, name, payments: [] });
      sold.get(key)?.payments.push(sale.id);
    }
  }

  const during = `from ${formatDay(days.from)} to ${formatDay(days.to)}`;
  const gap =
    unlisted > 0 ? ` Payments of those days that list no items, and so are not here: ${unlisted}.` : "";
  const { found, passedOver } = matching([...sold.values()], typed);
  if (found.length > 1) failAt("item", "ambiguous", `"${typed}" fits ${listNames(found)}. Say which.`);
  const item = sold.get(found[0]?.key ?? "");
  if (!item)
    failAt(
      "item",
      "nothing_to_do",
      `No payment ${during} lists "${typed}". A report by item shows what was sold.${gap}`,
      `No payment ${during} lists "${typed}".${gap}`,
    );
  if (item.payments.length > MAX_ROWS)
    fail(
      "invalid_range",
      `${item.payments.length} payments have it, and a batch takes ${MAX_ROWS}. Give fewer days.`,
    );

  const listed = item.payments.map((payment, index) => ({
    row: index + 1,
    args: { payment, item: item.name },
  }));
  const others = passedOver.length > 0 && `Not included: ${listNames(passedOver)}.`;
  const scope = [`Every "${item.name}" paid for through PayPal ${during}.${gap}`, others, notice];
  // The books gave these rows, but a model that was talked into the whole recall must still be doubted.
  return {
    ...(await prepareRows({ shop, cause }, "refund", listed)),
    scope: scope.filter(Boolean).join(" "),
  };
}
