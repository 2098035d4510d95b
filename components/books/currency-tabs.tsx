import { useState } from "react";
import type { Amount } from "@/lib/shared/money";
import { useSession } from "../data/session";
import { Tabs } from "../ui/tabs";
import { currenciesOf } from "./amounts";

/** A chart has one currency. Where the figures have several, `tabs` chooses it. */
export function useCurrencyTabs(figures: Amount[][]) {
  const own = useSession().currency;
  const [chosen, choose] = useState(own);
  const all = currenciesOf(figures, own);
  const currency = all.includes(chosen) ? chosen : (all[0] ?? own);
  const options = all.map((value) => ({ value, label: value }));
  return {
    currency,
    tabs: all.length > 1 && <Tabs label="Currency" options={options} value={currency} onChange={choose} />,
  };
}
