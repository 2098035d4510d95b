"use client";

import { ArrowLeftRight, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { AsOf } from "@/components/books/as-of";
import { ListTotal } from "@/components/books/list-total";
import { PAYMENT_KINDS, PaymentTable } from "@/components/books/payment-table";
import { useGate } from "@/components/books/use-gate";
import { withQuery } from "@/components/data/api";
import { useApi } from "@/components/data/use-api";
import { FilterInput } from "@/components/filters/filter-input";
import { NoMatch } from "@/components/filters/no-match";
import { Pager } from "@/components/filters/pager";
import { useQuery } from "@/components/filters/use-query";
import { PaymentDrawer } from "@/components/payments/payment-drawer";
import { Button } from "@/components/ui/button";
import { cx } from "@/components/ui/cx";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { PaymentList } from "@/lib/books/types";

type Filter = "q" | "amount" | "from" | "to";

const KINDS = Object.entries(PAYMENT_KINDS).map(([value, { tab }]) => ({ value, label: tab }));

export default function PaymentsPage() {
  const [query, change] = useQuery<Filter | "kind" | "page" | "payment">();
  const { q, amount, from, to, page, payment } = query;
  const kind = KINDS.find(({ value }) => value === query.kind)?.value ?? "received";
  const resource = useApi<PaymentList>(
    withQuery("/api/payments", { kind, query: q, amount, from, to, page }),
  );
  const { ask, dialog } = useGate();
  const [unfolded, setUnfolded] = useState(Boolean(amount || from || to));
  const filtered = Boolean(q || amount || from || to);
  const filter = (name: Filter) => ({
    value: query[name],
    onChange: (value: string) => change({ [name]: value, page: "" }),
  });

  return (
    <Page title="Payments">
      <Tabs
        label="Kind"
        options={KINDS}
        value={kind}
        onChange={(value) => change({ kind: value, page: "" })}
      />
      <div className="flex flex-wrap items-end gap-3">
        <FilterInput
          type="search"
          label="Search"
          placeholder="Name, note or id"
          className="grow basis-40"
          {...filter("q")}
        />
        <Button
          icon={SlidersHorizontal}
          aria-expanded={unfolded}
          className="md:hidden"
          onClick={() => setUnfolded(!unfolded)}
        >
          Filters
        </Button>
        <div
          className={cx(
            "grid grid-cols-2 gap-3 max-md:w-full md:grid-cols-[8rem_10rem_10rem]",
            !unfolded && "max-md:hidden",
          )}
        >
          <FilterInput
            label="Amount"
            placeholder="Any"
            inputMode="decimal"
            className="max-md:col-span-2"
            {...filter("amount")}
          />
          <FilterInput type="date" label="From" {...filter("from")} />
          <FilterInput type="date" label="To" {...filter("to")} />
        </div>
      </div>
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(list) => {
          const { noun, total } = PAYMENT_KINDS[list.kind];
          return (
            <Panel
              flush
              busy={resource.loading}
              description={<AsOf answer={list} />}
              title={<ListTotal list={list} noun={noun} sum={total} />}
            >
              {list.count > 0 && (
                <PaymentTable
                  kind={list.kind}
                  rows={list.payments}
                  onOpen={({ id }) => change({ payment: id })}
                />
              )}
              {list.count === 0 && filtered && (
                <NoMatch onClear={() => change({ q: "", amount: "", from: "", to: "" })} />
              )}
              {list.count === 0 && !filtered && (
                <Empty icon={ArrowLeftRight} title={`No ${noun}s yet`}>
                  What you do in PayPilot shows here at once. PayPal can take up to three hours to report the
                  rest.
                </Empty>
              )}
              <Pager list={list} onPage={(value) => change({ page: value })} />
            </Panel>
          );
        }}
      </Loaded>
      {payment && (
        <PaymentDrawer
          key={payment}
          id={payment}
          row={resource.data?.payments.find(({ id }) => id === payment)}
          ask={ask}
          onClose={() => change({ payment: "" })}
        />
      )}
      {dialog}
    </Page>
  );
}
