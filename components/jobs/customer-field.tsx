import { useEffect, useState } from "react";
import type { CustomerList, CustomerRow } from "@/lib/books/types";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { Suggest } from "../ui/suggest";

const PAUSE_MS = 250;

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
  const [query, setQuery] = useState("");
  useEffect(() => {
    const pause = setTimeout(() => setQuery(typed), PAUSE_MS);
    return () => clearTimeout(pause);
  }, [typed]);
  const name = query.replace(/\(.*/, "").trim();
  const path = name.length > 1 ? withQuery("/api/customers", { query: name }) : null;
  const found = useApi<CustomerList>(path, { on: ({ event }) => event === "books" }).data?.customers ?? [];
  const only = found.length === 1 && typed === query && !typed.includes("(") ? found[0] : undefined;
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
