"use client";

import { FileText, Plus } from "lucide-react";
import Link from "next/link";
import { AsOf } from "@/components/books/as-of";
import { InvoiceTable } from "@/components/books/invoice-table";
import { ListTotal } from "@/components/books/list-total";
import { useGate } from "@/components/books/use-gate";
import { withQuery } from "@/components/data/api";
import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { FilterInput } from "@/components/filters/filter-input";
import { NoMatch } from "@/components/filters/no-match";
import { Pager } from "@/components/filters/pager";
import { useDrawer, useQuery } from "@/components/filters/use-query";
import { ChaseButton } from "@/components/invoices/chase-button";
import { InvoiceDrawer } from "@/components/invoices/invoice-drawer";
import { buttonClass } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { InvoiceList } from "@/lib/books/types";

const ALL = { value: "all", label: "All", sum: "billed", none: "No invoices yet" };

const VIEWS = [
  ALL,
  { value: "unpaid", label: "Unpaid", sum: "still due", none: "Nobody owes you anything" },
  { value: "overdue", label: "Overdue", sum: "still due", none: "Nothing is overdue" },
  { value: "paid", label: "Paid", sum: "in all", none: "No invoice has been paid yet" },
  { value: "draft", label: "Drafts", sum: "in all", none: "No drafts" },
];

export default function InvoicesPage() {
  const [{ status, q, page }, change] = useQuery<"status" | "q" | "page">();
  const drawer = useDrawer("invoice");
  const view = VIEWS.find(({ value }) => value === status) ?? ALL;
  const resource = useApi<InvoiceList>(withQuery("/api/invoices", { status: view.value, query: q, page }));
  const overdue = useApi<InvoiceList>("/api/invoices?status=overdue").data?.count;
  const { ask, dialog } = useGate();
  const { can } = useSession();

  return (
    <Page
      title="Invoices"
      actions={
        can("agent") && (
          <>
            {overdue ? <ChaseButton ask={ask} /> : null}
            <Link href="/invoices/editor" className={buttonClass({ variant: "primary" })}>
              <Plus className="size-4" />
              New invoice
            </Link>
          </>
        )
      }
    >
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Tabs
          label="Status"
          options={VIEWS.map((each) => (each.value === "overdue" ? { ...each, count: overdue } : each))}
          value={view.value}
          onChange={(value) => change({ status: value, page: "" })}
        />
        <FilterInput
          type="search"
          label="Search invoices"
          hideLabel
          placeholder="Search by customer, number or amount"
          maxLength={254}
          className="w-full sm:w-80"
          value={q}
          onChange={(value) => change({ q: value, page: "" })}
        />
      </div>
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(list) => (
          <Panel
            flush
            description={<AsOf answer={list} />}
            title={<ListTotal list={list} noun="invoice" sum={view.sum} />}
          >
            {list.count > 0 && <InvoiceTable rows={list.invoices} onOpen={({ id }) => drawer.open(id)} />}
            {list.count === 0 && q && <NoMatch onClear={() => change({ q: "", status: "" })} />}
            {list.count === 0 && !q && (
              <Empty icon={FileText} title={view.none}>
                Invoices show here whether they were made in PayPilot or at PayPal.
              </Empty>
            )}
            <Pager list={list} onPage={(value) => change({ page: value })} />
          </Panel>
        )}
      </Loaded>
      {drawer.id && <InvoiceDrawer key={drawer.id} id={drawer.id} ask={ask} onClose={drawer.close} />}
      {dialog}
    </Page>
  );
}
