import { type PointerEvent, useState } from "react";
import type { Series, Takings } from "@/lib/books/types";
import { decimalsOf } from "@/lib/shared/money";
import type { Day } from "@/lib/shared/time";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { amountIn, minorOf } from "./amounts";
import { chartScale } from "./chart-scale";
import { formatMonth, formatRange, shortDay } from "./words";

type Period = Takings & { from: Day; to: Day };
type Props = { series: Period[]; step: Series["step"]; currency: string };

const PARTS = [
  { key: "sales", label: "Sales", dot: "bg-accent" },
  { key: "refunds", label: "Refunds", dot: "bg-chart-warm" },
  { key: "fees", label: "Fees", dot: "bg-chart-grey" },
  { key: "net", label: "Net", dot: undefined },
] as const;

// As many dates as fit under the chart on a phone.
const DATE_LABELS = 5;

const percent = (share: number) => `${share * 100}%`;

/** Sales above the line, refunds and fees below it, in one currency. The same figures come as a table. */
export function TakingsChart(props: Props) {
  const [asTable, setAsTable] = useState(false);
  return (
    <div className="flex flex-col gap-4">
      <div className="flex flex-wrap items-center gap-x-4 text-muted text-xs">
        {!asTable &&
          PARTS.map(
            ({ label, dot }) =>
              dot && (
                <span key={label} className="flex items-center gap-1.5">
                  <span className={cx("size-2 rounded-xs", dot)} />
                  {label}
                </span>
              ),
          )}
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
  const [pointed, setPointed] = useState<number>();
  const bars = series.map((period) => {
    const minor = (key: keyof Takings) => minorOf(amountIn(period[key], currency));
    return { from: period.from, sales: minor("sales"), refunds: minor("refunds"), fees: minor("fees") };
  });
  // PayPal's fee can come back with a refund, so a period's fees may be below zero.
  const { ticks, shareOf } = chartScale(
    Math.max(0, ...bars.map((bar) => bar.sales)),
    Math.max(0, ...bars.map((bar) => bar.refunds + Math.max(0, bar.fees))),
  );
  const slot = 1 / series.length;
  const width = Math.min(slot * 0.64, 0.07);
  const every = Math.ceil(series.length / DATE_LABELS);
  const block = (index: number, top: number, bottom: number, fill: string) =>
    top > bottom && (
      <rect
        x={percent((index + 0.5) * slot - width / 2)}
        width={percent(width)}
        y={percent(shareOf(top))}
        height={percent(shareOf(bottom) - shareOf(top))}
        rx="1.5"
        className={fill}
      />
    );
  const point = ({ clientX, currentTarget }: PointerEvent) => {
    const box = currentTarget.getBoundingClientRect();
    setPointed(Math.floor((clientX - box.left) / box.width / slot));
  };
  const period = pointed === undefined ? undefined : series[pointed];

  return (
    <div className="relative mb-6 ml-13 h-44 sm:h-56">
      <svg
        role="img"
        aria-label={`Sales, refunds and fees in ${currency}, by ${step}`}
        className="size-full overflow-visible text-[11px] tabular-nums"
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(undefined)}
      >
        {period && (
          <rect
            x={percent((pointed ?? 0) * slot)}
            width={percent(slot)}
            height="100%"
            className="fill-hover"
          />
        )}
        {ticks.map((tick) => {
          const y = percent(shareOf(tick));
          return (
            <g key={tick}>
              <line
                x2="100%"
                y1={y}
                y2={y}
                shapeRendering="crispEdges"
                className={tick ? "stroke-line" : "stroke-line-strong"}
              />
              <text x="-8" y={y} dy="0.32em" textAnchor="end" className="fill-faint">
                {compact(tick, currency)}
              </text>
            </g>
          );
        })}
        {bars.map(({ from, sales, refunds, fees }, index) => (
          <g key={from}>
            {block(index, sales, 0, "fill-accent")}
            {block(index, 0, -fees, "fill-chart-grey")}
            {block(index, -Math.max(0, fees), -Math.max(0, fees) - refunds, "fill-chart-warm")}
            {index % every === Math.floor((every - 1) / 2) && (
              <text
                x={percent((index + 0.5) * slot)}
                y="100%"
                dy="20"
                textAnchor="middle"
                className="fill-faint"
              >
                {step === "month" || step === "quarter" ? formatMonth(from, "short") : shortDay(from)}
              </text>
            )}
          </g>
        ))}
      </svg>
      {period && <Readout period={period} currency={currency} at={((pointed ?? 0) + 0.5) * slot} />}
    </div>
  );
}

function compact(minor: number, currency: string): string {
  const options = { style: "currency", currency, notation: "compact", maximumSignificantDigits: 3 } as const;
  return (minor / 10 ** decimalsOf(currency)).toLocaleString("en-US", options).replace("-", "−");
}

/** Stands beside the bar that is pointed at, on the side with more room. */
function Readout({ period, currency, at }: { period: Period; currency: string; at: number }) {
  return (
    <div
      style={
        at < 0.5
          ? { left: `min(${percent(at)} + 1rem, 100% - 11rem)` }
          : { right: `min(${percent(1 - at)} + 1rem, 100% - 11rem)` }
      }
      className="pointer-events-none absolute top-0 min-w-44 rounded-lg border bg-raised px-3 py-2 text-xs leading-5 shadow-float"
    >
      <p className="font-medium">{formatRange(period.from, period.to)}</p>
      {PARTS.map(({ key, label }) => (
        <p key={key} className="flex justify-between gap-4 text-muted">
          {label}
          <Money amount={amountIn(period[key], currency)} className="text-ink" />
        </p>
      ))}
    </div>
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
