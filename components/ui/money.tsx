import { type Amount, formatMoney, type Money as MinorUnits, ownFirst } from "@/lib/shared/money";
import { useSession } from "../data/session";
import { cx } from "./cx";

export function Money({ amount, className }: { amount: Amount | MinorUnits; className?: string }) {
  return (
    <span className={cx("whitespace-nowrap tabular-nums", className)}>
      {formatMoney(amount).replace("-", "−")}
    </span>
  );
}

/** One figure for each currency, side by side and never added. */
export function Totals({ amounts, className }: { amounts: (Amount | MinorUnits)[]; className?: string }) {
  const { currency } = useSession();
  return (
    <span className={className}>
      {amounts.length === 0 && "—"}
      {ownFirst(amounts, currency).map((amount, index) => (
        <span key={amount.currency}>
          {index > 0 && <span className="font-normal text-faint"> +&nbsp;</span>}
          <Money amount={amount} />
        </span>
      ))}
    </span>
  );
}
