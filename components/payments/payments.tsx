import { ArrowLeftRight, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import type { PaymentList } from "@/lib/books/types";
import { AsOf } from "../books/as-of";
import { ListTotal } from "../books/list-total";
import { PAYMENT_KINDS, PaymentTable } from "../books/payment-table";
import type { Resource } from "../data/use-api";
import { FilterInput } from "../filters/filter-input";
import { NoMatch } from "../filters/no-match";
import { Pager } from "../filters/pager";
import { useDrawer, useQuery } from "../filters/use-query";
import { Button } from "../ui/button";
import { cx } from "../ui/cx";
import { Panel } from "../ui/panel";
import { Empty, Loaded, LoadingPanel } from "../ui/states";

export type Filter = "q" | "amount" | "from" | "to";

/** One kind of payment, under its filters. */
export function Payments({ resource }: { resource: Resource<PaymentList> }) {
  const [query, change] = useQuery<Filter | "page">();
  const drawer = useDrawer("payment");
  const { q, amount, from, to } = query;
  const [unfolded, setUnfolded] = useState(Boolean(amount || from || to));
  const filtered = Boolean(q || amount || from || to);
  const filter = (name: Filter) => ({
    value: query[name],
    onChange: (value: string) => change({ [name]: value, page: "" }),
  });

  return (
    <>
      <div className="flex flex-wrap items-end gap-3">
        <FilterInput
          type="search"
          label="Search"
          placeholder="Name, amount, note or id"
          maxLength={254}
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
            maxLength={40}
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
              description={<AsOf answer={list} />}
              title={<ListTotal list={list} noun={noun} sum={total} />}
            >
              {list.count > 0 && (
                <PaymentTable kind={list.kind} rows={list.payments} onOpen={({ id }) => drawer.open(id)} />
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
    </>
  );
}
