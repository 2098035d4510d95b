import type { DisputeRow, InvoiceRow, PaymentStatus } from "@/lib/books/types";
import type { InvoiceStanding } from "@/lib/shared/invoice-status";
import { Badge, type Tone } from "../ui/badge";
import { countOf, inWords } from "./words";

type Standing = InvoiceStanding | PaymentStatus | DisputeRow["status"] | "overdue";

const TONES: Record<Standing, Tone> = {
  draft: "neutral",
  scheduled: "neutral",
  unpaid: "accent",
  partially_paid: "accent",
  payment_pending: "warn",
  unknown: "warn",
  paid: "good",
  partially_refunded: "neutral",
  refunded: "neutral",
  cancelled: "neutral",
  completed: "good",
  pending: "warn",
  denied: "bad",
  reversed: "bad",
  unclaimed: "warn",
  refund_pending: "warn",
  disputed: "bad",
  open: "accent",
  partially_captured: "accent",
  captured: "good",
  voided: "neutral",
  expired: "neutral",
  awaiting_approval: "neutral",
  active: "good",
  suspended: "warn",
  needs_response: "bad",
  waiting_for_buyer: "neutral",
  under_review: "warn",
  resolved: "neutral",
  overdue: "bad",
};

// "Approval" and "void" mean something else, or nothing, to a merchant here.
const LABELS: Record<string, string> = { voided: "Released", awaiting_approval: "Waiting for buyer" };

/** Where a record stands at PayPal. A look-up by id can give any of PayPal's statuses. */
export function RecordBadge({ status }: { status: string }) {
  return (
    <Badge tone={TONES[status as Standing]}>
      {LABELS[status] ?? inWords(status).replace("Partially", "Partly")}
    </Badge>
  );
}

export function InvoiceBadge({ invoice }: { invoice: InvoiceRow }) {
  if (!invoice.days_overdue) return <RecordBadge status={invoice.status} />;
  return <Badge tone="bad">{countOf(invoice.days_overdue, "day")} overdue</Badge>;
}
