import type { AttemptContext } from "@/lib/engine/operation";
import type { Transaction } from "@/lib/paypal/reporting";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";

/**
 * The row that an action left in Transaction Search, known by its request id. Reporting lags by hours,
 * so it is asked only once resending, which answers at once, is over.
 */
export async function findReported({
  shop,
  requestId,
  claimedAt,
}: AttemptContext): Promise<Transaction | undefined> {
  if (shop.now() - claimedAt < HOUR_MS) return undefined;
  // Every attempt was made within an hour of the release. The margins are for clocks that differ.
  const span = { from: claimedAt - 10 * MINUTE_MS, to: claimedAt + 2 * HOUR_MS };
  for await (const { rows } of shop.paypal.reporting.transactions({ ...span, includeNonBalance: true })) {
    const ours = rows.filter(({ customId }) => customId === requestId);
    // A later row, such as a refund of the payment, can carry the same label.
    if (ours.length > 0) return ours.reduce((first, row) => (row.at < first.at ? row : first));
  }
  return undefined;
}
