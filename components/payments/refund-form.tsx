import { useState } from "react";
import type { RefundableItem } from "@/lib/features/payments/refundable-items";
import { type Amount, formatMoney } from "@/lib/shared/money";
import { RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { useApi } from "../data/use-api";
import { OnlyWhen } from "../jobs/only-when";
import { useLimits } from "../jobs/use-limits";
import { Input, Select } from "../ui/field";

type Props = { payment: string; most: Amount; ask: Ask; onClose(): void };

export function RefundForm({ payment, most, ask, onClose }: Props) {
  const path = `/api/payments/${encodeURIComponent(payment)}/items`;
  const items = useApi<{ items: RefundableItem[] }>(path, { on: () => false }).data?.items ?? [];
  const [chosen, setChosen] = useState("");
  const item = items.find(({ name }) => name === chosen);
  const { mayGoAtOnce, notice } = useLimits("refund", most.currency);
  return (
    <RequestForm
      name="Refund"
      submit={mayGoAtOnce ? "Refund" : undefined}
      onReview={(fields) =>
        ask({ title: "Refund a payment", tool: "refund_payment", args: { payment, ...fields }, inForm: true })
      }
      onClose={onClose}
    >
      {items.length > 0 && (
        <Select
          label="What to refund"
          name="item"
          onChange={({ target }) => setChosen(target.value)}
          className="col-span-2"
        >
          <option value="">A sum of money</option>
          {items.map(({ name, left }) => (
            <option key={name} value={name} disabled={left === 0}>
              {left === 0 ? `${name} (refunded)` : name}
            </option>
          ))}
        </Select>
      )}
      <OnlyWhen shown={!item} className="min-w-0">
        <Input
          label="Amount"
          name="amount"
          hint={`Up to ${formatMoney(most)}`}
          defaultValue={most.value}
          inputMode="decimal"
          autoComplete="off"
          pattern=".*\S.*"
          required
          autoFocus
        />
      </OnlyWhen>
      {item && (
        <Input
          key={`${item.name} ${item.left}`}
          label="Quantity"
          name="quantity"
          hint={
            item.mixed ? "Sold at several prices, so all of them" : `Up to ${item.left}, each with its tax`
          }
          defaultValue={item.left}
          readOnly={item.mixed}
          inputMode="decimal"
          autoComplete="off"
          pattern=".*\S.*"
          required
        />
      )}
      <Input label="Reason" name="reason" hint="Optional. The buyer sees it." autoComplete="off" />
      {notice}
    </RequestForm>
  );
}
