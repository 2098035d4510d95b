import type { ReactNode } from "react";
import { type Amount, formatMoney } from "@/lib/money";
import { useSession } from "../data/session";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { amountIn, currenciesOf } from "./amounts";

// The longest amount that fits half a phone's width at full size.
const ROOMY_LENGTH = 11;

type FigureProps = { label: string; amounts: Amount[]; children?: ReactNode };

/** One term of a `dl`: the shop's own currency large, and each other one under it. */
export function Figure({ label, amounts, children }: FigureProps) {
  const { currency } = useSession();
  const [first, ...others] = currenciesOf([amounts], currency).map((code) => amountIn(amounts, code));
  const long = first && formatMoney(first).length > ROOMY_LENGTH;
  return (
    <div className="min-w-0">
      <dt className="text-muted text-sm">{label}</dt>
      <dd className="mt-0.5">
        {first && (
          <Money
            amount={first}
            className={cx("block font-semibold leading-8 tracking-tight", long ? "text-lg" : "text-2xl")}
          />
        )}
        {others.map((amount) => (
          // The sign keeps it from reading as a conversion of the figure above.
          <span key={amount.currency} className="block whitespace-nowrap font-medium text-muted">
            + <Money amount={amount} />
          </span>
        ))}
        {children && <div className="mt-0.5 text-faint text-xs">{children}</div>}
      </dd>
    </div>
  );
}

export function Figures({ children }: { children: ReactNode }) {
  return (
    <div className="@container">
      <dl className="grid @xl:grid-cols-4 grid-cols-2 gap-4">{children}</dl>
    </div>
  );
}
