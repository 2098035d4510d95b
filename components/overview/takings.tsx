import type { ReactNode } from "react";
import type { Overview } from "@/lib/books/types";
import { amountIn } from "../books/amounts";
import { AsOf } from "../books/as-of";
import { Figure, Figures } from "../books/figures";
import { TakingsChart } from "../books/takings-chart";
import { formatRange } from "../books/words";
import { Panel } from "../ui/panel";
import { Part } from "./section";

type Props = { overview: Overview; currency: string; choices: ReactNode };

export function TakingsPanel({ overview: { from, to, takings }, currency, choices }: Props) {
  return (
    <Panel title="Sales" description={formatRange(from, to)} actions={choices}>
      <Part of={takings}>
        {(data) => (
          <div className="flex flex-col gap-4">
            <Figures>
              {Object.entries({
                Sales: data.sales,
                Refunds: data.refunds,
                Fees: data.fees,
                Net: data.net,
              }).map(([label, amounts]) => (
                <Figure key={label} label={label} amounts={[amountIn(amounts, currency)]} />
              ))}
            </Figures>
            <p className="text-faint text-xs">
              Net leaves out chargebacks, other fees, money paid out and offline payments.
            </p>
            <TakingsChart series={data.series} step={data.step} currency={currency} />
            <AsOf answer={data} />
          </div>
        )}
      </Part>
    </Panel>
  );
}
