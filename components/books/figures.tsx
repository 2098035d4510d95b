import type { ReactNode } from "react";
import { type Amount, formatMoney } from "@/lib/shared/money";
import { useSession } from "../data/session";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { amountIn, currenciesOf } from "./amounts";

// The longest amount that fits half a phone's width at full size.
const ROOMY_LENGTH = 11;

/** Marks figures that stand together: if one is too long for full size, all are set smaller. */
export const FIGURE_GROUP = "group/figures";

type FigureProps = {
  label: string;
  /** Undefined where it could not be read, which never passes for zero. */
  amounts: Amount[] | undefined;
  className?: string;
  children?: ReactNode;
};

/** One term of a `dl`: the shop's own currency large, and each other one under it. */
export function Figure({ label, amounts, className, children }: FigureProps) {
  const { currency } = useSession();
  const [first, ...others] = amounts
    ? currenciesOf([amounts], currency).map((code) => amountIn(amounts, code))
    : [];
  const long = first && formatMoney(first).length > ROOMY_LENGTH;
  return (
    <div data-long={long || undefined} className={cx("min-w-0", className)}>
      <dt className="text-muted text-sm">{label}</dt>
      <dd className="mt-0.5 leading-8">
        {first ? (
          <Money
            amount={first}
            className="block font-semibold text-2xl tracking-tight group-has-data-long/figures:text-lg sm:group-has-data-long/figures:text-xl"
          />
        ) : (
          <span className="text-faint">Not available</span>
        )}
        {others.map((amount) => (
          // The sign keeps it from reading as a conversion of the figure above.
          <span key={amount.currency} className="block whitespace-nowrap font-medium text-base text-muted">
            + <Money amount={amount} />
          </span>
        ))}
        {children && <div className="mt-0.5 text-faint text-xs">{children}</div>}
      </dd>
    </div>
  );
}

export function Figures({
  columns = "@xl:grid-cols-4",
  children,
}: {
  columns?: string;
  children: ReactNode;
}) {
  return (
    <div className="@container">
      <dl className={cx(FIGURE_GROUP, "grid grid-cols-2 gap-4", columns)}>{children}</dl>
    </div>
  );
}
