import type { ComponentProps } from "react";
import { CURRENCIES } from "@/lib/shared/money";
import { Select } from "../ui/field";

type Props = Omit<ComponentProps<typeof Select>, "label"> & { currencies?: string[] };

export function CurrencySelect({ currencies = CURRENCIES, ...rest }: Props) {
  return (
    <Select label="Currency" name="currency" {...rest}>
      {currencies.map((currency) => (
        <option key={currency}>{currency}</option>
      ))}
    </Select>
  );
}
