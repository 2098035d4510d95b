import type { Amount } from "@/lib/shared/money";
import { AmountForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { Input } from "../ui/field";

type Props = { payment: string; most: Amount; ask: Ask; onClose(): void };

export function RefundForm({ payment, most, ask, onClose }: Props) {
  return (
    <AmountForm
      name="Refund"
      most={most}
      onReview={(fields) =>
        ask({ title: "Refund a payment", tool: "refund_payment", args: { payment, ...fields } })
      }
      onClose={onClose}
    >
      <Input label="Reason" name="reason" hint="Optional. The buyer sees it." autoComplete="off" />
    </AmountForm>
  );
}
