import type { AccountSummary } from "@/lib/books/types";
import { amountIn, currenciesOf, minorOf } from "../books/amounts";
import { Bars } from "../books/bars";
import { Figure, Figures } from "../books/figures";
import { countOf, formatRange } from "../books/words";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { Totals } from "../ui/money";
import { ResultBox } from "./result-box";

export function SummaryResult({ summary }: { summary: AccountSummary }) {
  const { from, to, sales, refunds, fees, net, withheld, overdue } = summary;
  const currencies = currenciesOf([sales, refunds, fees], useSession().currency);
  const apart = Object.entries({ "Paid out": summary.paid_out, Chargebacks: summary.chargebacks }).filter(
    ([, amounts]) => amounts.some(minorOf),
  );
  return (
    <ResultBox
      title={formatRange(from, to)}
      answer={summary}
      link={{ href: withQuery("/month-end", { from, to }), label: "Month end and CSV" }}
    >
      <div className="p-4">
        <Figures>
          <Figure label="Sales" amounts={sales}>
            {countOf(summary.sales_count, "payment")}
          </Figure>
          <Figure label="Net" amounts={net}>
            After refunds and fees
          </Figure>
          <Figure label="Balance" amounts={summary.balances}>
            {withheld.some(minorOf) && (
              <>
                <Totals amounts={withheld.filter(minorOf)} /> withheld
              </>
            )}
          </Figure>
          <Figure label="Owed to you" amounts={summary.outstanding}>
            {overdue.some(minorOf) && (
              <>
                <Totals amounts={overdue} /> overdue
              </>
            )}
          </Figure>
        </Figures>
      </div>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-x-8 gap-y-6 p-4">
        {currencies.map((currency) => (
          <div key={currency}>
            {currencies.length > 1 && <p className="mb-2 font-medium text-faint text-xs">{currency}</p>}
            <Bars
              label={`From sales to net in ${currency}`}
              rows={[
                { key: "sales", label: "Sales", amount: amountIn(sales, currency) },
                {
                  key: "refunds",
                  label: "Refunds",
                  amount: amountIn(refunds, currency),
                  fill: "fill-chart-warm",
                },
                { key: "fees", label: "Fees", amount: amountIn(fees, currency), fill: "fill-chart-grey" },
                { key: "net", label: "Net", amount: amountIn(net, currency) },
              ]}
            />
          </div>
        ))}
      </div>
      {apart.map(([label, amounts]) => (
        <p key={label} className="flex justify-between gap-4 px-4 py-2 text-muted text-sm">
          {label}, not counted in net
          <Totals amounts={amounts} className="text-right font-medium text-ink" />
        </p>
      ))}
    </ResultBox>
  );
}
