import type { ReactNode } from "react";
import { type Amount, ownFirst } from "@/lib/shared/money";
import { useSession } from "../data/session";
import { Money } from "../ui/money";

/** For the column that takes the width which the others leave, and cuts a long name short. */
export const FILL = "w-full max-w-0";

/** A name over a quieter line. */
export function Party({ name, children }: { name: string; children?: ReactNode }) {
  return (
    <>
      <span title={name} className="block truncate font-medium">
        <bdi>{name}</bdi>
      </span>
      {children && <span className="block truncate text-faint text-xs">{children}</span>}
    </>
  );
}

/** Under an amount, what a narrow table has no column for. */
export function WhenNarrow({ children }: { children: ReactNode }) {
  return <span className="mt-0.5 @md:hidden block">{children}</span>;
}

/** A line for each currency. */
export function Stacked({ amounts }: { amounts: Amount[] }) {
  const { currency } = useSession();
  if (amounts.length === 0) return <span className="text-faint">—</span>;
  return ownFirst(amounts, currency).map((amount) => (
    <Money key={amount.currency} amount={amount} className="block" />
  ));
}
