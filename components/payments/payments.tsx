import { ArrowLeftRight, Package, SlidersHorizontal } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { PaymentList } from "@/lib/books/types";
import { AsOf } from "../books/as-of";
import { ListTotal } from "../books/list-total";
import { PAYMENT_KINDS, PaymentTable } from "../books/payment-table";
import type { Resource } from "../data/use-api";
import { FilterCheckbox } from "../filters/filter-checkbox";
import { FilterInput } from "../filters/filter-input";
import { NoMatch } from "../filters/no-match";
import { Pager } from "../filters/pager";
import { useDrawer, useQuery } from "../filters/use-query";
import { Button } from "../ui/button";
import { cx } from "../ui/cx";
import { Panel } from "../ui/panel";
import { Empty, Loaded, LoadingPanel } from "../ui/states";

const AGAIN_MS = 5000;

export type Filter = "q" | "amount" | "from" | "to";

/** One kind of payment, under its filters. */
export function Payments({ kind, resource }: { kind: string; resource: Resource<PaymentList> }) {
  const [query, change] = useQuery<Filter | "page" | "untracked">();
  const drawer = useDrawer("payment");
  const { q, amount, from, to } = query;
  const [unfolded, setUnfolded] = useState(Boolean(amount || from || to));
  const filtered = Boolean(q || amount || from || to);
  const untracked = kind === "received" && Boolean(query.untracked);
  const filter = (name: Filter) => ({
    value: query[name],
    onChange: (value: string) => change({ [name]: value, page: "" }),
  });

  // Each answer of PayPal's is an event, but its falling silent is none.
  const checking = resource.data?.checking;
  const again = useEffectEvent(() => document.hidden || resource.reload());
  useEffect(() => {
    if (!checking) return;
    const timer = setInterval(() => again(), AGAIN_MS);
    return () => clearInterval(timer);
  }, [checking]);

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
      {kind === "received" && (
        <FilterCheckbox checked={untracked} onChange={(on) => change({ untracked: on ? "1" : "", page: "" })}>
          Without tracking
        </FilterCheckbox>
      )}
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(list) => {
          const { noun, total } = PAYMENT_KINDS[list.kind];
          const unchecked = Boolean(list.unchecked);
          return (
            <Panel
              flush
              description={<AsOf answer={list} />}
              title={<ListTotal list={list} noun={untracked ? "untracked payment" : noun} sum={total} />}
            >
              {list.count > 0 && (
                <PaymentTable kind={list.kind} rows={list.payments} onOpen={({ id }) => drawer.open(id)} />
              )}
              {list.count === 0 && untracked && (unchecked || !filtered) && (
                <Empty icon={Package} title={unchecked ? "Not all are checked" : "Nothing lacks tracking"}>
                  {unchecked
                    ? "A payment is listed once PayPal has said that it has no tracking."
                    : "Set an earlier From to look further back."}
                </Empty>
              )}
              {list.count === 0 && filtered && !unchecked && (
                <NoMatch onClear={() => change({ q: "", amount: "", from: "", to: "" })} />
              )}
              {list.count === 0 && !filtered && !untracked && (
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
