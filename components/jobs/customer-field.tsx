import { useState } from "react";
import type { CustomerRow } from "@/lib/books/types";
import { useCustomers } from "../data/use-customers";
import { Suggest } from "../ui/suggest";

// With the address, since two customers can have one name.
const labelOf = ({ name, email }: CustomerRow) => (email && email !== name ? `${name} (${email})` : name);

type Props = {
  /** Which of those who fit are offered. */
  offers(customer: CustomerRow): boolean;
  /** The line under the field. It gets the customer once only one fits. */
  hintOf(customer: CustomerRow | undefined): string;
};

export function CustomerField({ offers, hintOf }: Props) {
  const [typed, setTyped] = useState("");
  const { customers: found, current } = useCustomers(typed.replace(/\(.*/, "").trim());
  const only = found.length === 1 && current && !typed.includes("(") ? found[0] : undefined;
  return (
    <Suggest
      label="Customer"
      name="customer"
      options={found.filter(offers).map((row) => ({ value: labelOf(row) }))}
      hint={hintOf(found.find((row) => labelOf(row) === typed) ?? only)}
      onChange={({ target }) => setTyped(target.value)}
      maxLength={254}
      className="col-span-2"
      required
      data-autofocus
    />
  );
}
