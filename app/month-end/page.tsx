"use client";

import { CalendarOff } from "lucide-react";
import { AsOf } from "@/components/books/as-of";
import { monthOf, useToday } from "@/components/books/periods";
import { useDownload } from "@/components/books/use-download";
import { formatMonth } from "@/components/books/words";
import { withQuery } from "@/components/data/api";
import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { FilterInput } from "@/components/filters/filter-input";
import { useQuery } from "@/components/filters/use-query";
import { BankFile } from "@/components/month-end/bank-file";
import { OfflinePayments } from "@/components/month-end/offline-payments";
import { Statement } from "@/components/month-end/statement";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import type { MonthEnd } from "@/lib/books/types";

// PayPal keeps three years.
const MONTHS = 36;

export default function MonthEndPage() {
  const today = useToday();
  const { time_zone } = useSession();
  const [query, change] = useQuery<"from" | "to">();
  const lastMonth = monthOf(today, -1);
  const { from = lastMonth.from, to = lastMonth.to } = query;
  const months = Array.from({ length: MONTHS }, (_, back) => monthOf(today, -back));
  const resource = useApi<MonthEnd>(withQuery("/api/month-end", { from, to }));
  const csv = useDownload(withQuery("/api/month-end.csv", { from, to }));

  return (
    <Page
      title="Month end"
      description={`From opening to closing balance. Time zone: ${time_zone.replaceAll("_", " ")}.`}
      actions={
        <Button variant="primary" {...csv.button}>
          Download CSV
        </Button>
      }
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[13rem_10rem_10rem]">
        <Select
          label="Month"
          className="max-sm:col-span-2"
          value={months.some((month) => month.from === from && month.to === to) ? from : ""}
          onChange={({ target }) => change(monthOf(target.value))}
        >
          <option value="" disabled>
            Chosen dates
          </option>
          {months.map((month) => (
            <option key={month.from} value={month.from}>
              {formatMonth(month.from)}
            </option>
          ))}
        </Select>
        <FilterInput
          type="date"
          required
          label="From"
          value={from}
          onChange={(day) => change({ from: day })}
        />
        <FilterInput type="date" required label="To" value={to} onChange={(day) => change({ to: day })} />
      </div>
      {csv.error && (
        <Notice tone="bad" title="The CSV could not be made" onDismiss={csv.dismiss}>
          {csv.error.message}
        </Notice>
      )}
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(report) => (
          <>
            {report.notice && report.currencies.length > 0 && <Notice tone="warn">{report.notice}</Notice>}
            {report.currencies.length === 0 && (
              <Panel flush>
                <Empty icon={CalendarOff} title="No balances for these days">
                  {report.notice ?? "The account held no money on these days, and none moved."}
                </Empty>
              </Panel>
            )}
            {report.currencies.map((statement) => (
              <Statement key={statement.currency} {...statement} running={report.to >= today} />
            ))}
            <OfflinePayments {...report.offline} />
            {report.currencies.length > 0 && (
              <BankFile
                from={report.from}
                to={report.to}
                currencies={report.currencies.map(({ currency }) => currency)}
              />
            )}
            <AsOf answer={{ as_of: report.as_of }} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
