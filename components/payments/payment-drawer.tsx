import Link from "next/link";
import { useState } from "react";
import type { PaymentRow, StatusReport } from "@/lib/books/types";
import { minorOf } from "../books/amounts";
import { AsOf } from "../books/as-of";
import { PaymentDetails, RECORD_NAMES } from "../books/payment-details";
import { AmountForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Checkbox } from "../ui/field";
import { Loaded } from "../ui/states";
import { DisputeJobs } from "./dispute-jobs";
import { RefundForm } from "./refund-form";
import { Tracking } from "./tracking";

type Props = { id: string; row?: PaymentRow; ask: Ask; onClose(): void };

export function PaymentDrawer({ id, row, ask, onClose }: Props) {
  const resource = useApi<StatusReport>(`/api/payments/${encodeURIComponent(id)}`);
  const report = resource.data;
  const mayAsk = useSession().can("agent");
  const Jobs = mayAsk && report && jobsOf(report);
  return (
    <Dialog
      drawer
      title={RECORD_NAMES[report?.kind ?? row?.kind ?? "received"]}
      description={report && <AsOf answer={report} />}
      footer={Jobs && <Jobs report={report} ask={ask} />}
      onClose={onClose}
    >
      <Loaded resource={resource}>
        {(loaded) => (
          <PaymentDetails
            report={loaded}
            row={row}
            tracking={mayAsk && <Tracking report={loaded} ask={ask} />}
          />
        )}
      </Loaded>
      {row?.invoice_id && (
        <Link
          href={withQuery("/invoices", { invoice: row.invoice_id })}
          className="link mt-5 inline-block text-sm"
        >
          Open its invoice
        </Link>
      )}
    </Dialog>
  );
}

type JobProps = { report: StatusReport; ask: Ask };

function jobsOf({ kind, status, refundable }: StatusReport) {
  if (kind === "received" && minorOf(refundable) > 0) return RefundJob;
  if (kind === "hold" && ["open", "partially_captured"].includes(status)) return HoldJobs;
  if (kind === "subscription" && ["active", "suspended"].includes(status)) return SubscriptionJob;
  if (kind === "dispute" && status !== "resolved") return DisputeJobs;
  return undefined;
}

function RefundJob({ report: { id, refundable }, ask }: JobProps) {
  const [open, setOpen] = useState(false);
  if (!open || !refundable) return <Button onClick={() => setOpen(true)}>Refund</Button>;
  return <RefundForm payment={id} most={refundable} ask={ask} onClose={() => setOpen(false)} />;
}

function HoldJobs({ report: { id, amount, status }, ask }: JobProps) {
  const [open, setOpen] = useState(false);
  const run = (title: string, tool: string, fields = {}) =>
    ask({ title, tool, args: { hold: id, ...fields }, inForm: open });
  if (open) {
    return (
      <AmountForm
        name="Capture"
        most={status === "open" ? amount : undefined}
        onReview={(fields) => run("Capture the hold", "hold_capture", fields)}
        onClose={() => setOpen(false)}
      >
        <Checkbox name="release_rest" value="true" className="col-span-2 text-sm">
          Release what is not captured
        </Checkbox>
      </AmountForm>
    );
  }
  return (
    <>
      <Button onClick={() => run("Release the hold", "hold_void")}>Release hold</Button>
      <Button variant="primary" onClick={() => setOpen(true)}>
        Capture
      </Button>
    </>
  );
}

function SubscriptionJob({ report, ask }: JobProps) {
  const title = "Cancel subscription";
  return (
    <Button
      variant="danger"
      onClick={() => ask({ title, tool: "subscription_cancel", args: { subscription: report.id } })}
    >
      {title}
    </Button>
  );
}
