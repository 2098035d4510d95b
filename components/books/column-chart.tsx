import { type PointerEvent, type ReactNode, useState } from "react";
import { type Amount, decimalsOf } from "@/lib/shared/money";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { chartScale } from "./chart-scale";

/** From `bottom` up to `top`, in minor units. With a `half`, it takes that side of its column. */
type Block = { top: number; bottom: number; fill: string; half?: "left" | "right" };

type Props = {
  label: string;
  currency: string;
  columns: { key: string; label: string; blocks: Block[] }[];
  /** What stands beside the column that is pointed at. */
  readout(index: number): ReactNode;
};

// As many dates as fit under the chart on a phone.
const DATE_LABELS = 5;

const percent = (share: number) => `${share * 100}%`;

export function Legend({ label, dot }: { label: string; dot: string }) {
  return (
    <span className="flex items-center gap-1.5">
      <span className={cx("size-2 rounded-xs", dot)} />
      {label}
    </span>
  );
}

/** Amounts of one currency over time. */
export function ColumnChart({ label, currency, columns, readout }: Props) {
  const [pointedAt, setPointed] = useState<number>();
  const all = columns.flatMap(({ blocks }) => blocks);
  const { ticks, shareOf } = chartScale(
    Math.max(0, ...all.map(({ top }) => top)),
    Math.max(0, ...all.map(({ bottom }) => -bottom)),
  );
  const slot = 1 / columns.length;
  const width = Math.min(slot * 0.64, 0.07);
  const every = Math.ceil(columns.length / DATE_LABELS);
  const point = ({ clientX, currentTarget }: PointerEvent) => {
    const box = currentTarget.getBoundingClientRect();
    setPointed(Math.floor((clientX - box.left) / box.width / slot));
  };
  const pointed = pointedAt !== undefined && columns[pointedAt] ? pointedAt : undefined;

  return (
    <div className="relative mb-6 ml-13 h-44 sm:h-56">
      <svg
        role="img"
        aria-label={label}
        className="size-full overflow-visible text-[11px] tabular-nums"
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(undefined)}
      >
        {pointed !== undefined && (
          <rect x={percent(pointed * slot)} width={percent(slot)} height="100%" className="fill-hover" />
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
        {columns.map((column, index) => (
          <g key={column.key}>
            {column.blocks
              .filter(({ top, bottom }) => top > bottom)
              .map(({ top, bottom, fill, half }) => (
                <rect
                  key={fill}
                  x={percent((index + 0.5) * slot - (half === "right" ? 0 : width / 2))}
                  width={percent(half ? width / 2 : width)}
                  y={percent(shareOf(top))}
                  height={percent(shareOf(bottom) - shareOf(top))}
                  rx="1.5"
                  className={fill}
                />
              ))}
            {index % every === Math.floor((every - 1) / 2) && (
              <text
                x={percent((index + 0.5) * slot)}
                y="100%"
                dy="20"
                textAnchor="middle"
                className="fill-faint"
              >
                {column.label}
              </text>
            )}
          </g>
        ))}
      </svg>
      {pointed !== undefined && <Readout at={(pointed + 0.5) * slot}>{readout(pointed)}</Readout>}
    </div>
  );
}

function compact(minor: number, currency: string): string {
  const options = { style: "currency", currency, notation: "compact", maximumSignificantDigits: 3 } as const;
  return (minor / 10 ** decimalsOf(currency)).toLocaleString("en-US", options).replace("-", "−");
}

/** On the side with more room. */
function Readout({ at, children }: { at: number; children: ReactNode }) {
  return (
    <div
      style={
        at < 0.5
          ? { left: `min(${percent(at)} + 1rem, 100% - 11rem)` }
          : { right: `min(${percent(1 - at)} + 1rem, 100% - 11rem)` }
      }
      className="pointer-events-none absolute top-0 min-w-44 rounded-lg border bg-raised px-3 py-2 text-xs leading-5 shadow-float"
    >
      {children}
    </div>
  );
}

export function ReadoutFigures({ title, figures }: { title: string; figures: [string, Amount][] }) {
  return (
    <>
      <p className="font-medium">{title}</p>
      {figures.map(([label, amount]) => (
        <p key={label} className="flex justify-between gap-4 text-muted">
          {label}
          <Money amount={amount} className="text-ink" />
        </p>
      ))}
    </>
  );
}
