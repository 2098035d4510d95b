import { ArrowDownLeft, ArrowUpRight, FileText, type LucideIcon } from "lucide-react";
import type { Action } from "@/lib/shared/action";
import { toMoney, totalsByCurrency } from "@/lib/shared/money";
import { cx } from "../ui/cx";
import { Totals } from "../ui/money";

type Direction = Action["direction"];

export const DIRECTIONS: Record<Direction, { label: string; icon: LucideIcon }> = {
  out: { label: "Outgoing", icon: ArrowUpRight },
  in: { label: "Incoming", icon: ArrowDownLeft },
  none: { label: "No money moves", icon: FileText },
};

export function DirectionIcon({ direction }: { direction: Direction }) {
  const { icon: Icon } = DIRECTIONS[direction];
  return (
    <span className="grid size-8 shrink-0 place-items-center rounded-full bg-hover text-muted">
      <Icon className="size-4" />
    </span>
  );
}

/** One for each currency. */
export const amountsOf = ({ batch, amount }: Action) => batch?.totals ?? (amount ? [amount] : []);

/** What several cards come to. Neither the two directions nor two currencies are ever added together. */
export function DirectionTotals({ actions, className }: { actions: Action[]; className?: string }) {
  const ways = (["out", "in"] as const).flatMap((way) => {
    const amounts = actions.flatMap((action) =>
      action.direction === way ? amountsOf(action).map(toMoney) : [],
    );
    return amounts.length > 0 ? [{ label: DIRECTIONS[way].label, totals: totalsByCurrency(amounts) }] : [];
  });
  if (ways.length === 0) return null;
  return (
    <dl className={cx("flex flex-wrap gap-x-6 gap-y-3 *:grow", className)}>
      {ways.map(({ label, totals }) => (
        <div key={label}>
          <dt className="text-faint text-sm">{label}</dt>
          <dd className="font-semibold text-xl tracking-tight">
            <Totals amounts={totals} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
