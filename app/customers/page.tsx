"use client";

import { Users } from "lucide-react";
import { AsOf } from "@/components/books/as-of";
import { CustomerTable } from "@/components/books/customer-table";
import { ListTotal } from "@/components/books/list-total";
import { CustomerDrawer } from "@/components/customers/customer-drawer";
import { withQuery } from "@/components/data/api";
import { useApi } from "@/components/data/use-api";
import { FilterInput } from "@/components/filters/filter-input";
import { NoMatch } from "@/components/filters/no-match";
import { Pager } from "@/components/filters/pager";
import { useDrawer, useQuery } from "@/components/filters/use-query";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { CustomerList } from "@/lib/books/types";

const ORDERS = [
  { value: "paid", label: "Paid most" },
  { value: "owed", label: "Owe most" },
  { value: "recent", label: "Latest" },
  { value: "name", label: "A to Z" },
];

export default function CustomersPage() {
  const [query, change] = useQuery<"sort" | "q" | "page">();
  const drawer = useDrawer("customer");
  const { q, page } = query;
  const sort = ORDERS.find(({ value }) => value === query.sort)?.value ?? "paid";
  const resource = useApi<CustomerList>(withQuery("/api/customers", { query: q, sort, page }));

  return (
    <Page title="Customers">
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Tabs
          label="Order"
          options={ORDERS}
          value={sort}
          onChange={(value) => change({ sort: value, page: "" })}
        />
        <FilterInput
          type="search"
          label="Search customers"
          hideLabel
          placeholder="Search by name or email"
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
            title={<ListTotal list={list} noun="customer" sum="paid" />}
          >
            {list.count > 0 && <CustomerTable rows={list.customers} onOpen={drawer.open} />}
            {list.count === 0 && q && <NoMatch onClear={() => change({ q: "" })} />}
            {list.count === 0 && !q && (
              <Empty icon={Users} title="No customers yet">
                Someone shows here once they have paid you, or have been sent an invoice.
              </Empty>
            )}
            <Pager list={list} onPage={(value) => change({ page: value })} />
          </Panel>
        )}
      </Loaded>
      {drawer.id && <CustomerDrawer key={drawer.id} id={drawer.id} onClose={drawer.close} />}
    </Page>
  );
}
