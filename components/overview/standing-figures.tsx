import type { ReactNode } from "react";
import type { Overview } from "@/lib/books/types";
import { minorOf } from "../books/amounts";
import { FIGURE_GROUP, Figure } from "../books/figures";
import { countOf } from "../books/words";
import { cx } from "../ui/cx";
import { Totals } from "../ui/money";
import { Panel } from "../ui/panel";
import { Ago } from "../ui/time";
import { known } from "./section";

/** What the shop has and is owed now, whatever the period. */
export function StandingFigures({ overview }: { overview: Overview }) {
  const balance = known(overview.balance);
  const owed = known(overview.receivables);
  const overdue = owed?.overdue;
  const withheld = balance?.withheld.filter(minorOf) ?? [];
  const unpaid = owed?.ages.reduce((sum, { count }) => sum + count, 0) ?? 0;
  return (
    <div
      className={cx(FIGURE_GROUP, "grid grid-cols-2 gap-3 max-md:*:first:col-span-2 sm:gap-5 md:grid-cols-3")}
    >
      <Tile>
        <Figure label="Balance" amounts={balance?.balances}>
          {balance && (
            <>
              {withheld.length > 0 && (
                <>
                  Includes <Totals amounts={withheld} /> withheld.{" "}
                </>
              )}
              As of <Ago at={balance.as_of} />
            </>
          )}
        </Figure>
      </Tile>
      <Tile>
        <Figure label="Owed to you" amounts={owed?.outstanding}>
          {owed && countOf(unpaid, "unpaid invoice")}
        </Figure>
      </Tile>
      <Tile>
        <Figure label="Overdue" amounts={overdue?.totals}>
          {overdue && countOf(overdue.count, "invoice")}
        </Figure>
      </Tile>
    </div>
  );
}

function Tile({ children }: { children: ReactNode }) {
  return (
    <Panel>
      <dl>{children}</dl>
    </Panel>
  );
}
