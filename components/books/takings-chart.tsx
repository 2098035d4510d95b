import { useState } from "react";
import type { Series, Takings } from "@/lib/books/types";
import type { Day } from "@/lib/shared/time";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { amountIn, minorOf } from "./amounts";
import { ColumnChart, Legend, ReadoutFigures } from "./column-chart";
import { formatMonth, formatRange, shortDay } from "./words";

type Period = Takings & { from: Day; to: Day };
type Props = { series: Period[]; step: Series["step"]; currency: string };

const PARTS = [
  { key: "sales", label: "Sales", dot: "bg-accent" },
  { key: "refunds", label: "Refunds", dot: "bg-chart-warm" },
  { key: "fees", label: "Fees", dot: "bg-chart-grey" },
  { key: "net", label: "Net", dot: undefined },
] as const;

/** Sales above the line, refunds and fees below it, in one currency. The same figures come as a table. */
export function TakingsChart(props: Props) {
  const [asTable, setAsTable] = useState(false);
  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-center gap-x-4 text-muted text-xs">
        {!asTable && PARTS.map(({ label, dot }) => dot && <Legend key={label} label={label} dot={dot} />)}
        <button
          type="button"
          onClick={() => setAsTable(!asTable)}
          className="ml-auto h-6 rounded-xs hover:text-ink"
        >
          {asTable ? "Show as chart" : "Show as table"}
        </button>
      </div>
      {asTable ? <TakingsTable {...props} /> : <Plot {...props} />}
    </div>
  );
}

function Plot({ series, step, currency }: Props) {
  const columns = series.map((period) => {
    const minor = (key: keyof Takings) => minorOf(amountIn(period[key], currency));
    // PayPal's fee can come back with a refund, so a period's fees may be below zero.
    const fees = Math.max(0, minor("fees"));
    return {
      key: period.from,
      label:
        step === "month" || step === "quarter" ? formatMonth(period.from, "short") : shortDay(period.from),
      blocks: [
        { top: minor("sales"), bottom: 0, fill: "fill-accent" },
        { top: 0, bottom: -fees, fill: "fill-chart-grey" },
        { top: -fees, bottom: -fees - minor("refunds"), fill: "fill-chart-warm" },
      ],
    };
  });
  const readout = (index: number) => {
    const period = series[index] as Period;
    return (
      <ReadoutFigures
        title={formatRange(period.from, period.to)}
        figures={PARTS.map(({ key, label }) => [label, amountIn(period[key], currency)])}
      />
    );
  };
  return (
    <ColumnChart
      label={`Sales, refunds and fees in ${currency}, by ${step}`}
      currency={currency}
      columns={columns}
      readout={readout}
    />
  );
}

function TakingsTable({ series, currency }: Props) {
  const columns: Column<Period>[] = [
    { header: "Period", className: "whitespace-nowrap", cell: ({ from, to }) => formatRange(from, to) },
    ...PARTS.map(({ key, label }) => ({
      header: label,
      numeric: true,
      cell: (period: Period) => <Money amount={amountIn(period[key], currency)} />,
    })),
  ];
  return (
    <div className="overflow-clip rounded-lg border">
      <Table
        dense
        label={`Sales, refunds and fees in ${currency}`}
        columns={columns}
        rows={series}
        rowKey={({ from }) => from}
      />
    </div>
  );
}
