"use client";

import { AttentionPanel } from "@/components/attention/attention-panel";
import { useCurrencyTabs } from "@/components/books/currency-tabs";
import { monthOf, useToday } from "@/components/books/periods";
import { useGate } from "@/components/books/use-gate";
import { withQuery } from "@/components/data/api";
import { useApi } from "@/components/data/use-api";
import { useQuery } from "@/components/filters/use-query";
import { Receivables, TopCustomers } from "@/components/overview/rankings";
import { Failures } from "@/components/overview/section";
import { StandingFigures } from "@/components/overview/standing-figures";
import { SyncProgress } from "@/components/overview/sync-progress";
import { TakingsPanel } from "@/components/overview/takings";
import { Page } from "@/components/ui/page";
import { Loaded, Loading, Skeleton } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { Overview, SyncStatus } from "@/lib/books/types";
import { addDays, type Day } from "@/lib/shared/time";

const MONTH = { value: "30d", label: "30 days", start: (today: Day) => addDays(today, -29) };

const PERIODS = [
  MONTH,
  { value: "90d", label: "90 days", start: (today: Day) => addDays(today, -89) },
  { value: "12m", label: "12 months", start: (today: Day) => monthOf(today, -11).from },
];

export default function OverviewPage() {
  const [query, change] = useQuery<"period">();
  const period = PERIODS.find(({ value }) => value === query.period) ?? MONTH;
  const today = useToday();
  const resource = useApi<Overview>(withQuery("/api/overview", { from: period.start(today), to: today }));
  // Asked for by itself, so that progress shows while the figures still wait for PayPal.
  const sync = useApi<SyncStatus>("/api/books").data;
  const takings = resource.data?.takings;
  const { currency, tabs } = useCurrencyTabs(
    takings && !takings.error ? [takings.sales, takings.refunds, takings.fees] : [],
  );
  const { ask, dialog } = useGate();
  const periods = (
    <Tabs
      label="Period"
      options={PERIODS}
      value={period.value}
      onChange={(value) => change({ period: value })}
    />
  );

  return (
    <Page title="Overview" actions={periods}>
      {sync?.state === "filling" && <SyncProgress sync={sync} />}
      <Loaded resource={resource} skeleton={<OverviewSkeleton />}>
        {(overview) => (
          <>
            <Failures overview={overview} />
            <StandingFigures overview={overview} />
            <div className="grid grid-cols-1 gap-5 xl:grid-cols-3">
              <div className="xl:col-start-3 xl:row-start-1 xl:grid">
                <AttentionPanel ask={ask} />
              </div>
              <div className="xl:col-span-2 xl:col-start-1 xl:row-start-1 xl:grid">
                <TakingsPanel overview={overview} currency={currency} choices={tabs} />
              </div>
            </div>
            <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
              <Receivables receivables={overview.receivables} />
              <TopCustomers overview={overview} currency={currency} />
            </div>
          </>
        )}
      </Loaded>
      {dialog}
    </Page>
  );
}

function OverviewSkeleton() {
  return (
    <Loading className="p-0">
      <div className="grid grid-cols-3 gap-5">
        <Skeleton className="h-28" />
        <Skeleton className="h-28" />
        <Skeleton className="h-28" />
        <Skeleton className="col-span-3 h-96" />
      </div>
    </Loading>
  );
}
