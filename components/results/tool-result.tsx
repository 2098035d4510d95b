import type { ReactNode } from "react";
import type {
  AccountSummary,
  CustomerList,
  DisputeList,
  InvoiceDetail,
  InvoiceList,
  PaymentList,
  StatusReport,
} from "@/lib/books/types";
import type { ToolCall } from "@/lib/shared/action";
import type { AttentionList } from "@/lib/shared/attention";
import type { LinkList } from "@/lib/shared/links";
import type { Report } from "@/lib/shared/report";
import type { ScheduleList } from "@/lib/shared/schedule";
import { AttentionItems } from "../attention/attention-items";
import { InvoiceDetails } from "../books/invoice-details";
import { PaymentDetails, RECORD_NAMES } from "../books/payment-details";
import { withQuery } from "../data/api";
import { pathOf, ReportView } from "../reports/report-view";
import { titleOf } from "../reports/words";
import { ScheduleTable } from "../schedules/schedule-table";
import { LinksResult } from "./links";
import { CustomersResult, DisputesResult, InvoicesResult, PaymentsResult } from "./lists";
import { ResultBox } from "./result-box";
import { SummaryResult } from "./summary";

// A result's shape follows from its tool's name, which the type of a call cannot say.
const VIEWS: Record<string, (result: never, args: never) => ReactNode> = {
  invoice_list: (list: InvoiceList, args?: { status?: string } | null) => (
    <InvoicesResult list={list} status={args?.status} />
  ),
  payment_search: (list: PaymentList | LinkList) =>
    list.kind === "link" ? <LinksResult list={list} /> : <PaymentsResult list={list} />,
  customer_list: (list: CustomerList) => <CustomersResult list={list} />,
  dispute_list: (list: DisputeList) => <DisputesResult list={list} />,
  attention_list: (list: AttentionList) => (
    <ResultBox title="Needs attention" answer={list} link={{ href: "/overview", label: "Open the Overview" }}>
      <AttentionItems list={list} />
    </ResultBox>
  ),
  schedule_list: (list: ScheduleList) =>
    list.schedules.length > 0 && (
      <ResultBox title="Schedules" answer={list} link={{ href: "/schedules", label: "Open Schedules" }}>
        <ScheduleTable rows={list.schedules} />
      </ResultBox>
    ),
  account_summary: (summary: AccountSummary) => <SummaryResult summary={summary} />,
  report: (report: Report) => (
    <ResultBox
      title={titleOf(report)}
      answer={{ as_of: report.as_of }}
      link={{ href: pathOf(report.page_url), label: "Reports" }}
    >
      <ReportView report={report} firstRows={8} />
    </ResultBox>
  ),
  invoice_status: (invoice: InvoiceDetail) => (
    <ResultBox
      title={`Invoice ${invoice.number}`}
      answer={invoice}
      link={{ href: withQuery("/invoices", { invoice: invoice.id }), label: "Open the invoice" }}
    >
      <div className="p-4">
        <InvoiceDetails invoice={invoice} />
      </div>
    </ResultBox>
  ),
  payment_status: (report: StatusReport) => (
    <ResultBox title={RECORD_NAMES[report.kind]} answer={report}>
      <div className="p-4">
        <PaymentDetails report={report} />
      </div>
    </ResultBox>
  ),
};

/** What a reading tool answered. A tool that writes has its card instead. */
export default function ToolResult({ call }: { call: ToolCall }) {
  if (call.status !== "done" || !call.result) return null;
  return VIEWS[call.name]?.(call.result as never, call.arguments as never) ?? null;
}
