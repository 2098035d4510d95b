import type { SyncStatus } from "@/lib/books/types";
import { Spinner } from "../ui/button";
import { Notice } from "../ui/notice";
import { Bar } from "./bars";
import { countOf } from "./words";

/** The first reading of the account as it goes, and any part of it that PayPal is failing to give. */
export function SyncNotice({ sync }: { sync: SyncStatus }) {
  if (sync.state === "failing") {
    const failed = sync.parts.filter(({ error }) => error && error.code !== "paypal_feature_missing");
    const parts = new Intl.ListFormat("en-US").format(failed.map(({ part }) => part));
    return (
      <Notice tone="warn" title={`Your ${parts} could not be read from PayPal`}>
        {failed[0]?.error?.message} PayPilot keeps trying.
      </Notice>
    );
  }
  if (sync.state === "current") return null;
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
