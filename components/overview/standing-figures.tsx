import type { Overview } from "@/lib/books/types";
import { minorOf } from "../books/amounts";
import { Figure } from "../books/figures";
import { countOf } from "../books/words";
import { Totals } from "../ui/money";
import { Panel } from "../ui/panel";
import { Ago } from "../ui/time";
import { Part } from "./section";

/** What the shop has and is owed now, whatever the period. */
export function StandingFigures({ overview: { balance, receivables, attention } }: { overview: Overview }) {
  return (
    <div className="grid grid-cols-2 gap-3 sm:gap-5 md:grid-cols-3">
      <Panel className="max-md:col-span-2">
        <Part of={balance}>
          {({ balances, withheld, as_of }) => (
            <dl>
              <Figure label="PayPal balance" amounts={balances}>
                {withheld.some(minorOf) && (
                  <>
                    Includes <Totals amounts={withheld.filter(minorOf)} /> withheld.{" "}
                  </>
                )}
                As of <Ago at={as_of} />
              </Figure>
            </dl>
          )}
        </Part>
      </Panel>
      <Panel>
        <Part of={receivables}>
          {({ outstanding, ages }) => (
            <dl>
              <Figure label="Owed to you" amounts={outstanding}>
                {countOf(
                  ages.reduce((sum, { count }) => sum + count, 0),
                  "unpaid invoice",
                )}
              </Figure>
            </dl>
          )}
        </Part>
      </Panel>
      <Panel>
        <Part of={attention.overdue}>
          {({ totals, count }) => (
            <dl>
              <Figure label="Overdue" amounts={totals}>
                {countOf(count, "invoice")}
              </Figure>
            </dl>
          )}
        </Part>
      </Panel>
    </div>
  );
}
