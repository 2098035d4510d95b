import type { Amount } from "@/lib/shared/money";
import { isPeriod, MEASURE_NAMES, type Report, type ReportRow } from "@/lib/shared/report";
import { amountIn, minorOf } from "../books/amounts";
import { Bars } from "../books/bars";
import { ColumnChart, Legend, ReadoutFigures } from "../books/column-chart";
import { useCurrencyTabs } from "../books/currency-tabs";
import { daysOf, labelOf, titleOf } from "./words";

const BARS = 6;

/** Periods as columns, and the largest of anything else as bars. One row is no chart. */
export function ReportChart({ report }: { report: Report }) {
  const { currency, tabs } = useCurrencyTabs([report.totals, report.comparison?.totals ?? []]);
  const rows = report.rows.filter(({ remainder }) => !remainder);
  if (rows.length < 2) return null;
  const Chart = isPeriod(report.by) ? OverTime : Largest;
  return (
    <div className="flex flex-col gap-4 p-4">
      {tabs}
      <Chart report={report} rows={rows} currency={currency} />
    </div>
  );
}

type Props = { report: Report; rows: ReportRow[]; currency: string };

function OverTime({ report, rows, currency }: Props) {
  const { of, by, comparison } = report;
  const height = (amounts: Amount[]) => {
    const minor = minorOf(amountIn(amounts, currency));
    return { top: Math.max(0, minor), bottom: Math.min(0, minor) };
  };
  const columns = rows.map(({ key, amounts, compared }) => ({
    key,
    label: labelOf(by, key, { short: true }),
    blocks: compared
      ? [
          { ...height(compared), fill: "fill-chart-grey", half: "left" as const },
          { ...height(amounts), fill: "fill-accent", half: "right" as const },
        ]
      : [{ ...height(amounts), fill: "fill-accent" }],
  }));
  const readout = (index: number) => {
    const { key, amounts, compared } = rows[index] as ReportRow;
    const figures: [string, Amount][] = [[MEASURE_NAMES[of], amountIn(amounts, currency)]];
    if (compared) figures.push(["Before", amountIn(compared, currency)]);
    return <ReadoutFigures title={labelOf(by, key)} figures={figures} />;
  };
  return (
    <>
      {comparison && (
        <div className="flex flex-wrap gap-x-4 text-muted text-xs">
          <Legend label={daysOf(report, comparison)} dot="bg-chart-grey" />
          <Legend label={daysOf(report, report)} dot="bg-accent" />
        </div>
      )}
      <ColumnChart
        label={`${titleOf(report)}, in ${currency}`}
        currency={currency}
        columns={columns}
        readout={readout}
      />
    </>
  );
}

function Largest({ rows, currency }: Props) {
  const bars = rows
    .map(({ key, amounts }, index) => ({
      key: `${index}`,
      label: <bdi>{key}</bdi>,
      amount: amountIn(amounts, currency),
    }))
    .filter(({ amount }) => minorOf(amount) > 0)
    .sort((a, b) => minorOf(b.amount) - minorOf(a.amount));
  if (bars.length === 0)
    return <p className="text-muted text-sm">None of the rows listed has any {currency}.</p>;
  return <Bars label={`The largest listed, in ${currency}`} rows={bars.slice(0, BARS)} />;
}
