import { useState } from "react";
import type { SpendKind } from "@/lib/policy/document";
import { useSession } from "../data/session";
import { CurrencySelect } from "../policy/currency-select";
import { useLimits } from "./use-limits";

/** A choice among the currencies that the policy allows, with its limits in the chosen one. */
export function useSpend(kind: SpendKind) {
  const [wanted, setWanted] = useState(useSession().currency);
  const { currencies } = useLimits(kind, wanted);
  const currency = !currencies || currencies.includes(wanted) ? wanted : (currencies[0] ?? wanted);
  return {
    ...useLimits(kind, currency),
    currencyField: (
      <CurrencySelect
        currencies={currencies}
        value={currency}
        onChange={({ target }) => setWanted(target.value)}
      />
    ),
  };
}
