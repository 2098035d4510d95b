import { ownFirst } from "@/lib/shared/money";
import type { Report } from "@/lib/shared/report";
import { minorOf } from "../books/amounts";
import { Figure, Figures } from "../books/figures";
import { useDownload } from "../books/use-download";
import { countOf } from "../books/words";
import { useSession } from "../data/session";
import { Button } from "../ui/button";
import { Money } from "../ui/money";
import { Notice } from "../ui/notice";
import { ReportChart } from "./report-chart";
import { formatQuantity, ReportTable } from "./report-table";
import { COUNTED, daysOf } from "./words";

/** A link that the server wrote can name another host than the one that this browser uses. */
export function pathOf(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

/** The total, the chart and the table, as parts of a box that divides them. */
export function ReportView({ report, firstRows }: { report: Report; firstRows: number }) {
  const { of, totals, count, quantity, comparison } = report;
  const csv = useDownload(pathOf(report.csv_url));
  const empty = count === 0 && !comparison?.totals.length;
  return (
    <>
      <div className="flex flex-col gap-3 p-4">
        <Figures columns="@xl:grid-cols-3">
          <Figure label={daysOf(report, report)} amounts={totals}>
            {quantity !== undefined && `Quantity ${formatQuantity(quantity)}, in `}
            {countOf(count, COUNTED[of])}
          </Figure>
          {comparison && <Figure label={daysOf(report, comparison)} amounts={comparison.totals} />}
          {comparison && comparison.change.length > 0 && <Change change={comparison.change} />}
        </Figures>
        {report.notice && <p className="text-muted text-sm">{report.notice}</p>}
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
          <p className="grow basis-64 text-faint text-xs">{report.means}</p>
          {!empty && (
            <Button size="sm" {...csv.button}>
              Download CSV
            </Button>
          )}
        </div>
        {csv.error && (
          <Notice tone="bad" title="The CSV could not be made" onDismiss={csv.dismiss}>
            {csv.error.message}
          </Notice>
        )}
      </div>
      {!empty && <ReportChart report={report} />}
      {!empty && <ReportTable report={report} first={firstRows} />}
    </>
  );
}

function Change({ change }: Pick<NonNullable<Report["comparison"]>, "change">) {
  const own = useSession().currency;
  return (
    <div className="col-span-2 @xl:col-span-1">
      <dt className="text-muted text-sm">Change</dt>
      {ownFirst(change, own).map(({ percent, ...amount }) => {
        const minor = minorOf(amount);
        return (
          <dd key={amount.currency} className="mt-1 font-medium">
            {minor === 0 ? "None in" : minor > 0 ? "Up" : "Down"}{" "}
            {minor === 0 ? (
              amount.currency
            ) : (
              <Money amount={{ minor: Math.abs(minor), currency: amount.currency }} />
            )}
            {minor !== 0 && percent && (
              <span className="font-normal text-muted"> ({percent.replace("-", "")}%)</span>
            )}
          </dd>
        );
      })}
    </div>
  );
}
