import { foldName } from "@/lib/shared/names";
import { useCustomers } from "../../data/use-customers";
import { Input } from "../../ui/field";
import { Suggest } from "../../ui/suggest";
import type { Draft } from "./draft";

type Props = { draft: Draft; autoFocus: boolean; onChange(changes: Partial<Draft>): void };

/** It suggests names. The tool finds the address, as it does for the chat, so the page never picks a namesake. */
export function Recipient({ draft: { customer, email }, autoFocus, onChange }: Props) {
  const people = useCustomers(customer.trim()).customers.filter((each) => each.email);
  const [match, ...namesakes] = people.filter(({ name }) => foldName(name) === foldName(customer));
  const onRecord = match && namesakes.length === 0 && `On record: ${match.email}`;
  return (
    <>
      <Suggest
        label="Customer"
        name="customer"
        options={people.map(({ name, email }) => ({ value: name, note: email }))}
        value={customer}
        maxLength={254}
        autoFocus={autoFocus}
        onChange={({ target }) => onChange({ customer: target.value })}
      />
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
