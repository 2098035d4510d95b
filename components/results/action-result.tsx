import Link from "next/link";
import { lazy, Suspense } from "react";
import type { StatusReport } from "@/lib/books/types";
import type { Action } from "@/lib/shared/action";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { RecordBadge } from "../books/badges";
import { withQuery } from "../data/api";
import { useNow } from "../data/session";
import { type Resource, useApi } from "../data/use-api";
import { Copyable } from "../ui/copy";
import { Time } from "../ui/time";

const QrCode = lazy(() => import("../ui/qr-code"));

/** The parts of a result that a card's sentence cannot hold. */
type Extras = {
  schedule_id?: string;
  url?: string;
  pay_url?: string | null;
  expires_at?: string;
  reusable?: true;
};

/** For a receipt: the link to give the customer, or to the schedule. */
export function ActionResult({ action }: { action: Action }) {
  const { schedule_id, url, pay_url, expires_at, reusable }: Extras = action.result ?? {};
  const now = useNow(MINUTE_MS);
  if (schedule_id) {
    return (
      <Link
        href={withQuery("/schedules", { schedule: schedule_id })}
        className="self-start font-medium text-accent-ink text-sm hover:underline"
      >
        Open the schedule
      </Link>
    );
  }
  const link = url ?? pay_url;
  if (!link) return null;
  return (
    <div className="rounded-lg border bg-raised px-3 py-2">
      <div className="flex min-h-6 items-center justify-between gap-3">
        <p className="text-faint text-xs">
          Link for the customer
          {expires_at && (
            <>
              , good until <Time at={expires_at} />
            </>
          )}
        </p>
        {!reusable && <LinkStatus action={action} />}
      </div>
      <Copyable label="the link" value={link} href={link} />
      {url && !(expires_at && Date.parse(expires_at) <= now) && (
        <div className="pt-2">
          <Suspense>
            <QrCode
              text={url}
              label="QR code of the link"
              saveAs={action.paypal_id ?? "link"}
              className="size-44"
            />
          </Suspense>
        </div>
      )}
    </div>
  );
}

const UNPAID = ["unpaid", "partially_paid", "payment_pending", "awaiting_approval", "approved", "pending"];

/** Shows the customer's payment arrive. Each reading asks PayPal, so only a day's receipts do it. */
function LinkStatus({ action: { paypal_id, created_at } }: { action: Action }) {
  const isRecent = useNow(HOUR_MS) - Date.parse(created_at) < DAY_MS;
  const report: Resource<StatusReport> = useApi(
    paypal_id && isRecent ? `/api/payments/${encodeURIComponent(paypal_id)}` : null,
    { on: ({ event }) => event === "books" && UNPAID.includes(report.data?.status ?? "unpaid") },
  );
  return report.data && <RecordBadge status={report.data.status} />;
}
