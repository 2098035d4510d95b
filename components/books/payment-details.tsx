import Link from "next/link";
import type { ReactNode } from "react";
import type { PaymentRow, StatusReport } from "@/lib/books/types";
import { withQuery } from "../data/api";
import { Copyable } from "../ui/copy";
import { Fact, Facts } from "../ui/facts";
import { Money } from "../ui/money";
import { Time } from "../ui/time";
import { minorOf } from "./amounts";
import { RecordBadge } from "./badges";
import { DisputeCase } from "./dispute-case";
import { Headline, History } from "./record";
import { TrackingList } from "./tracking-list";
import { inWords } from "./words";

export const RECORD_NAMES: Record<StatusReport["kind"], string> = {
  received: "Payment",
  refund: "Refund",
  sent: "Payment sent",
  hold: "Hold",
  subscription: "Subscription",
  order: "Checkout link",
  invoice: "Invoice",
  dispute: "Dispute",
  action: "Action",
  transaction: "Transaction",
};

type Props = {
  report: StatusReport;
  /** Adds what only the list knows, such as the time. */
  row?: PaymentRow;
  /** In place of the plain list of tracking. */
  tracking?: ReactNode;
};

export function PaymentDetails({ report, row, tracking }: Props) {
  const { kind, dispute, dispute_id } = report;
  const { reference, item, note, url, payment_id, refunds = [] } = { ...row, ...report };
  const times = { Date: row?.at ?? report.date, Expires: row?.expires_at, "Next bill": row?.next_billing_at };
  const left = minorOf(report.refunded) > 0 ? report.refundable : undefined;
  const amounts = {
    "PayPal's fee": report.fee ?? row?.fee,
    Refunded: report.refunded,
    "Refund pending": report.refund_pending,
    "Left to refund": left,
  };
  return (
    <div className="flex flex-col gap-5">
      <Headline amount={report.amount} name={report.name ?? row?.name} email={report.email ?? row?.email}>
        <RecordBadge status={report.status} />
      </Headline>
      <p className="rounded-lg bg-subtle px-3 py-2.5 text-muted text-sm">{report.summary}</p>
      <Facts>
        {Object.entries(times).map(
          ([label, at]) =>
            at && (
              <Fact key={label} label={label}>
                <Time at={at} />
              </Fact>
            ),
        )}
        {row?.contact && <Fact label="Contact">{row.contact}</Fact>}
        {item && <Fact label="For">{item}</Fact>}
        {reference && <Fact label="Reference">{reference}</Fact>}
        {note && kind !== "dispute" && <Fact label="Note">“{note}”</Fact>}
        {dispute?.asks_for?.[0] && (
          <Fact label="PayPal asks for">
            {inWords(dispute.asks_for.join(", ")).replace("paypal", "PayPal")}
          </Fact>
        )}
        {dispute && dispute_id && (
          <Fact label="Dispute">
            <Link href={withQuery("/payments", { kind: "dispute", payment: dispute_id })} className="link">
              {inWords(dispute.reason ?? "the case")}
            </Link>{" "}
            · {inWords(dispute.status)}
          </Fact>
        )}
        {Object.entries(amounts).map(
          ([label, amount]) =>
            amount &&
            minorOf(amount) !== 0 && (
              <Fact key={label} label={label}>
                <Money amount={amount} />
              </Fact>
            ),
        )}
        {url && (
          <Fact label="Link">
            <Copyable label="the link" value={url} href={url} />
          </Fact>
        )}
        <Fact label={report.kind === "action" ? "Action id" : "PayPal id"}>
          <Copyable label="the id" value={report.id} />
        </Fact>
        {payment_id && payment_id !== report.id && (
          <Fact label="Payment id">
            <Copyable label="the payment's id" value={payment_id} />
          </Fact>
        )}
      </Facts>
      <History
        lines={refunds.map(({ amount, status, date }) => ({
          what: status.toLowerCase() === "completed" ? "Refunded" : `Refund ${status.toLowerCase()}`,
          amount,
          date,
        }))}
      />
      {dispute && <DisputeCase {...dispute} />}
      {tracking || <TrackingList report={report} />}
    </div>
  );
}
