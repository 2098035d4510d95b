import Link from "next/link";
import { useState } from "react";
import type { PaymentRow, StatusReport } from "@/lib/books/types";
import { minorOf } from "../books/amounts";
import { AsOf } from "../books/as-of";
import { PaymentDetails, RECORD_NAMES } from "../books/payment-details";
import { AmountForm, RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Input, TextArea } from "../ui/field";
import { Loaded } from "../ui/states";
import { RefundForm } from "./refund-form";

type Props = { id: string; row?: PaymentRow; ask: Ask; onClose(): void };

export function PaymentDrawer({ id, row, ask, onClose }: Props) {
  const resource = useApi<StatusReport>(`/api/payments/${encodeURIComponent(id)}`);
  const report = resource.data;
  const Jobs = useSession().can("agent") && report && jobsOf(report);
  return (
    <Dialog
      drawer
      title={RECORD_NAMES[report?.kind ?? row?.kind ?? "received"]}
      description={report && <AsOf answer={{ as_of: report.as_of }} />}
      footer={Jobs && <Jobs report={report} ask={ask} />}
      onClose={onClose}
    >
      <Loaded resource={resource}>{(loaded) => <PaymentDetails report={loaded} row={row} />}</Loaded>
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
    ask({ title, tool, args: { hold: id, ...fields } });
  if (open) {
    return (
      <AmountForm
        name="Capture"
        most={status === "open" ? amount : undefined}
        onReview={(fields) => run("Capture the hold", "hold_capture", fields)}
        onClose={() => setOpen(false)}
      />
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

function DisputeJobs({ report, ask }: JobProps) {
  const [form, setForm] = useState<"message" | "evidence">();
  const close = () => setForm(undefined);
  const run = (response: string, fields = {}) =>
    ask({
      title: "Answer the dispute",
      tool: "dispute_respond",
      args: { dispute: report.id, response, ...fields },
    });
  if (form === "message") {
    return (
      <RequestForm name="Reply" onReview={(fields) => run(form, fields)} onClose={close}>
        <TextArea
          label="Message to the buyer"
          name="message"
          className="col-span-2"
          maxLength={2000}
          required
          autoFocus
        />
      </RequestForm>
    );
  }
  if (form === "evidence") {
    return (
      <RequestForm name="Tracking" onReview={(fields) => run(form, fields)} onClose={close}>
        <Input label="Carrier" name="carrier" placeholder="UPS" required autoFocus />
        <Input label="Tracking number" name="number" autoComplete="off" required />
      </RequestForm>
    );
  }
  return (
    <>
      <Button variant="danger" className="sm:mr-auto" onClick={() => run("accept")}>
        Accept and refund
      </Button>
      <Button onClick={() => setForm("evidence")}>Give tracking</Button>
      <Button variant="primary" onClick={() => setForm("message")}>
        Reply
      </Button>
    </>
  );
}
