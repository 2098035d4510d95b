import { useEffect, useId, useState } from "react";
import type { CustomerList } from "@/lib/books/types";
import { foldName } from "@/lib/shared/names";
import { withQuery } from "../../data/api";
import { useApi } from "../../data/use-api";
import { Input } from "../../ui/field";
import type { Draft } from "./draft";

type Props = { draft: Draft; autoFocus: boolean; onChange(changes: Partial<Draft>): void };

/** It suggests names. The tool finds the address, as it does for the chat, so the page never picks a namesake. */
export function Recipient({ draft: { customer, email }, autoFocus, onChange }: Props) {
  const listId = useId();
  const query = useSettled(customer.trim());
  const known = useApi<CustomerList>(withQuery("/api/customers", { query }), { on: () => false }).data;
  const people = known?.customers.filter((each) => each.email) ?? [];
  const [match, ...namesakes] = people.filter(({ name }) => foldName(name) === foldName(customer));
  const onRecord = match && namesakes.length === 0 && `On record: ${match.email}`;
  return (
    <>
      <Input
        label="Customer"
        name="customer"
        list={listId}
        value={customer}
        maxLength={254}
        autoComplete="off"
        autoFocus={autoFocus}
        onChange={({ target }) => onChange({ customer: target.value })}
      />
      <datalist id={listId}>
        {people.map(({ customer_id, name, email }) => (
          <option key={customer_id} value={name} label={email} />
        ))}
      </datalist>
      <Input
        label="Email"
        name="email"
        inputMode="email"
        hint={onRecord || "Needed for someone new"}
        value={email}
        autoComplete="off"
        onChange={({ target }) => onChange({ email: target.value })}
      />
    </>
  );
}

const PAUSE_MS = 200;

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
