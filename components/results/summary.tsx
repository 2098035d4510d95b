import type { AccountSummary } from "@/lib/books/types";
import { minorOf } from "../books/amounts";
import { useCurrencyTabs } from "../books/currency-tabs";
import { Figure, Figures } from "../books/figures";
import { TakingsChart } from "../books/takings-chart";
import { countOf, formatRange } from "../books/words";
import { withQuery } from "../data/api";
import { Totals } from "../ui/money";
import { ResultBox } from "./result-box";

export function SummaryResult({ summary }: { summary: AccountSummary }) {
  const { from, to, sales, refunds, fees, net, withheld, overdue } = summary;
  const { currency, tabs } = useCurrencyTabs([sales, refunds, fees]);
  const apart = Object.entries({
    "Money paid out": summary.paid_out,
    Chargebacks: summary.chargebacks,
    "Other fees": summary.other_fees,
  }).filter(([, amounts]) => amounts.some(minorOf));
  return (
    <ResultBox
      title={formatRange(from, to)}
      answer={summary}
      link={{ href: withQuery("/month-end", { from, to }), label: "Month end" }}
    >
      <div className="p-4">
        <Figures>
          <Figure label="Sales" amounts={sales}>
            {countOf(summary.sales_count, "payment")}
          </Figure>
          <Figure label="Refunds" amounts={refunds} />
          <Figure label="Fees" amounts={fees} />
          <Figure label="Net" amounts={net} />
        </Figures>
        {apart.length > 0 && (
          <p className="mt-3 flex flex-wrap gap-x-3 text-faint text-xs">
            Not counted in net:
            {apart.map(([label, amounts]) => (
              <span key={label}>
                {label} <Totals amounts={amounts} className="font-medium text-muted" />
              </span>
            ))}
          </p>
        )}
      </div>
      {summary.series.length > 1 && (
        <div className="flex flex-col gap-3 p-4">
          {tabs}
          <TakingsChart series={summary.series} step={summary.step} currency={currency} />
        </div>
      )}
      <div className="p-4">
        <Figures>
          <Figure label="Balance now" amounts={summary.balances}>
            {withheld.some(minorOf) && (
              <>
                <Totals amounts={withheld.filter(minorOf)} /> withheld
              </>
            )}
          </Figure>
          <Figure label="Owed to you now" amounts={summary.outstanding} />
          {overdue.some(minorOf) && <Figure label="Overdue now" amounts={overdue} />}
        </Figures>
      </div>
    </ResultBox>
  );
}
