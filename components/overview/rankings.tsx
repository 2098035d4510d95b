import Link from "next/link";
import type { AgeBand, Overview } from "@/lib/books/types";
import { amountIn } from "../books/amounts";
import { Bars } from "../books/bars";
import { useCurrencyTabs } from "../books/currency-tabs";
import { countOf, formatRange } from "../books/words";
import { withQuery } from "../data/api";
import { Panel } from "../ui/panel";
import { Part } from "./section";

const BANDS: Record<AgeBand, string> = {
  not_due: "Not yet due",
  "1_30": "1 to 30 days overdue",
  "31_60": "31 to 60 days overdue",
  "61_90": "61 to 90 days overdue",
  over_90: "Over 90 days overdue",
};

export function Receivables({ receivables }: Pick<Overview, "receivables">) {
  const { currency, tabs } = useCurrencyTabs(receivables.error ? [] : [receivables.outstanding]);
  return (
    <Panel title="Receivables by age" actions={tabs}>
      <Part of={receivables}>
        {({ ages }) => (
          <Bars
            label={`Receivables in ${currency}`}
            rows={ages.map(({ band, count, totals }) => ({
              key: band,
              label: BANDS[band],
              // A count covers every currency, so it would mislead beside one of several.
              note: count > 0 && !tabs ? countOf(count, "invoice") : undefined,
              amount: amountIn(totals, currency),
              fill: band === "not_due" ? undefined : "fill-chart-warm",
            }))}
          />
        )}
      </Part>
    </Panel>
  );
}

export function TopCustomers({
  overview: { takings, from, to },
  currency,
}: {
  overview: Overview;
  currency: string;
}) {
  return (
    <Panel
      title="Top customers"
      actions={<span className="text-faint text-sm">{formatRange(from, to)}</span>}
    >
      <Part of={takings}>
        {({ top_customers }) => {
          const top = top_customers.filter(({ paid }) => paid.currency === currency);
          if (top.length === 0)
            return <p className="py-6 text-center text-muted text-sm">Nobody paid in this period.</p>;
          return (
            <Bars
              label={`Top customers in ${currency}`}
              rows={top.map(({ name, email, paid, payment_count }) => ({
                key: `${name} ${email}`,
                label: (
                  <Link
                    href={withQuery("/payments", { q: email ?? name, from, to })}
                    title={name}
                    className="-outline-offset-2 hover:underline"
                  >
                    {name}
                  </Link>
                ),
                note: countOf(payment_count, "payment"),
                amount: paid,
              }))}
            />
          );
        }}
      </Part>
    </Panel>
  );
}
