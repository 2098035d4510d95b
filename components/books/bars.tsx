import type { ReactNode } from "react";
import type { Amount } from "@/lib/shared/money";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { minorOf } from "./amounts";

/** A share from 0 to 1. It is decoration: the text beside it says the same. */
export function Bar({ share, className = "fill-accent" }: { share: number; className?: string }) {
  return (
    <svg aria-hidden="true" className="block h-1.5 w-full">
      <rect width="100%" height="100%" rx="3" className="fill-hover" />
      {share > 0 && (
        <rect
          width={`${Math.min(100, Math.max(1, share * 100))}%`}
          height="100%"
          rx="3"
          className={className}
        />
      )}
    </svg>
  );
}

export type BarRow = { key: string; label: ReactNode; note?: string; amount: Amount; fill?: string };

/** Amounts of one currency, each with a bar in proportion to the largest. */
export function Bars({ label, rows }: { label: string; rows: BarRow[] }) {
  const largest = Math.max(1, ...rows.map((row) => minorOf(row.amount)));
  return (
    <ul aria-label={label} className="flex flex-col gap-3 text-sm">
      {rows.map((row) => (
        <li key={row.key}>
          <div className="mb-1 flex items-baseline gap-2">
            <span className="min-w-0 truncate">{row.label}</span>
            <span className="grow whitespace-nowrap text-faint text-xs">{row.note}</span>
            <Money amount={row.amount} className={cx(minorOf(row.amount) ? "font-medium" : "text-faint")} />
          </div>
          <Bar share={minorOf(row.amount) / largest} className={row.fill} />
        </li>
      ))}
    </ul>
  );
}
