import { ChartColumn, Printer } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import type { CustomerHistory, HistoryItem } from "@/lib/shared/customer";
import { minorOf } from "../books/amounts";
import { AsOf } from "../books/as-of";
import { RecordBadge } from "../books/badges";
import { FILL, Party } from "../books/cells";
import { Figure, Figures } from "../books/figures";
import { inWords } from "../books/words";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { Pager } from "../filters/pager";
import { buttonClass } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Money, Totals } from "../ui/money";
import { Loaded } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";

function hrefOf({ kind, id }: HistoryItem): string {
  if (kind === "schedule") return withQuery("/schedules", { schedule: id });
  if (kind === "invoice" || kind.startsWith("offline")) return withQuery("/invoices", { invoice: id });
  const list = kind === "payment" || kind === "chargeback" ? undefined : kind;
  return withQuery("/payments", { kind: list, payment: id });
}

const COLUMNS: Column<HistoryItem>[] = [
  {
    header: "What",
    className: FILL,
    cell: ({ kind, date, description }) => (
      <Party name={kind === "invoice" ? `Invoice ${description}` : inWords(kind)}>
        <Time at={date} />
        {kind !== "invoice" && description && ` · ${description}`}
      </Party>
    ),
  },
  {
    header: "Amount",
    numeric: true,
    cell: ({ amount, status }) => (
      <>
        {amount && <Money amount={amount} className="block font-medium" />}
        {status && status !== "completed" && <RecordBadge status={status} />}
      </>
    ),
  },
];

export function CustomerDrawer({ id, onClose }: { id: string; onClose(): void }) {
  const router = useRouter();
  const [page, setPage] = useState("");
  const resource = useApi<CustomerHistory>(withQuery("/api/customers/history", { id, page }));
  const { name = "Customer", email, other_names = [] } = resource.data ?? {};
  const footer = resource.data && (
    <>
      <Link
        href={withQuery("/reports", {
          of: "sales",
          by: "item",
          customer: email ? `${name} (${email})` : name,
        })}
        className={buttonClass()}
      >
        <ChartColumn className="size-4" />
        What they bought
      </Link>
      <Link
        href={withQuery("/customers/statement", { customer: id })}
        className={buttonClass({ variant: "primary" })}
      >
        <Printer className="size-4" />
        Statement
      </Link>
    </>
  );
  return (
    <Dialog
      drawer
      title={name}
      description={[...other_names, email !== name && email].filter(Boolean).join(" · ")}
      footer={footer}
      onClose={onClose}
    >
      <Loaded resource={resource}>
        {(customer) => (
          <div className="flex flex-col gap-5">
            <Figures columns="">
              <Figure label="Has paid" amounts={customer.paid}>
                {customer.refunded.some(minorOf) && (
                  <>
                    <Totals amounts={customer.refunded} /> of it refunded
                  </>
                )}
              </Figure>
              <Figure label="Owes" amounts={customer.owed}>
                {customer.overdue.some(minorOf) && (
                  <>
                    <Totals amounts={customer.overdue} /> overdue
                  </>
                )}
              </Figure>
            </Figures>
            <div className="overflow-clip rounded-lg border">
              <Table
                label="History"
                columns={COLUMNS}
                rows={customer.history}
                rowKey={(_, index) => index}
                onOpen={(item) => router.push(hrefOf(item))}
              />
              <Pager list={customer} onPage={setPage} />
            </div>
            <AsOf answer={customer} />
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
