"use client";

import { AsOf } from "@/components/books/as-of";
import { useToday } from "@/components/books/periods";
import { withQuery } from "@/components/data/api";
import { useApi } from "@/components/data/use-api";
import { useQuery } from "@/components/filters/use-query";
import { QUESTIONS, rangesOn } from "@/components/reports/questions";
import { type Filters, ReportFilters } from "@/components/reports/report-filters";
import { ReportView } from "@/components/reports/report-view";
import { titleOf } from "@/components/reports/words";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Loaded, LoadingPanel } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { COMPARISONS, MEASURES, OFFERED, type Report } from "@/lib/shared/report";

const FIRST_ROWS = 40;

export default function ReportsPage() {
  const [query, change] = useQuery<keyof Filters>();
  const ranges = rangesOn(useToday());
  const [usual] = QUESTIONS;
  const of = MEASURES.find((each) => each === query.of) ?? usual.of;
  const ownQuestion = QUESTIONS.find((each) => each.of === of);
  const filters: Filters = {
    of,
    by: OFFERED[of].find((each) => each === query.by) ?? ownQuestion?.by ?? "month",
    from: of === "owed" ? undefined : (query.from ?? ranges[usual.range].from),
    to: query.to ?? ranges[usual.range].to,
    compare: COMPARISONS.find((each) => each === query.compare),
    item: OFFERED[of].includes("item") ? query.item : undefined,
    customer: query.customer,
  };
  const resource = useApi<Report>(withQuery("/api/report", filters));

  function ask(label: string) {
    const { of, by, range } = QUESTIONS.find((each) => each.label === label) ?? usual;
    change({ of, by, ...ranges[range], compare: "", item: "", customer: "" });
  }

  return (
    <Page title="Reports">
      <Tabs
        label="Common questions"
        options={QUESTIONS.map(({ label }) => ({ value: label, label }))}
        value={QUESTIONS.find((each) => each.of === of && each.by === filters.by)?.label ?? ""}
        onChange={ask}
      />
      <ReportFilters filters={filters} onChange={change} />
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(report) => (
          <Panel flush title={titleOf(report)} description={<AsOf answer={{ as_of: report.as_of }} />}>
            <div className="divide-y">
              <ReportView report={report} firstRows={FIRST_ROWS} />
            </div>
          </Panel>
        )}
      </Loaded>
    </Page>
  );
}
