import type { SyncStatus } from "@/lib/books/types";
import { Bar } from "../books/bars";
import { countOf } from "../books/words";
import { Spinner } from "../ui/button";

/** The first reading of the account, as it goes. */
export function SyncProgress({ sync }: { sync: SyncStatus }) {
  const percent = Math.floor(sync.progress * 100);
  return (
    <div className="flex flex-col gap-2 rounded-xl border bg-subtle px-4 py-3 text-sm">
      <p className="flex items-center gap-2 font-medium">
        <Spinner />
        <span className="grow">Reading three years of history from PayPal</span>
        <span className="tabular-nums">{percent}%</span>
      </p>
      <div role="progressbar" aria-label="History read" aria-valuenow={percent}>
        <Bar share={sync.progress} />
      </div>
      <p className="text-muted">
        {countOf(sync.payment_count, "payment")} and {countOf(sync.invoice_count, "invoice")} so far, newest
        first. You can carry on meanwhile.
      </p>
    </div>
  );
}
