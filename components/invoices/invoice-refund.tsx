import { useState } from "react";
import type { InvoiceDetail, StatusReport } from "@/lib/books/types";
import { formatMoney } from "@/lib/shared/money";
import { formatDay } from "@/lib/shared/time";
import { minorOf } from "../books/amounts";
import type { Ask } from "../books/use-gate";
import { useApi } from "../data/use-api";
import { RefundForm } from "../payments/refund-form";
import { Button } from "../ui/button";
import { Select } from "../ui/field";
import { Loaded, Loading } from "../ui/states";

type Props = { invoice: InvoiceDetail; ask: Ask; onClose(): void };

/** A refund is of one payment, and only PayPal knows how much of each is left. */
export function InvoiceRefund({ invoice, ask, onClose }: Props) {
  const payments = invoice.payments.flatMap(({ id, offline, ...rest }) =>
    id && !offline ? { id, ...rest } : [],
  );
  const [chosen, setChosen] = useState(payments[0]?.id ?? invoice.id);
  const resource = useApi<StatusReport>(`/api/payments/${encodeURIComponent(chosen)}`);
  return (
    <div className="flex w-full flex-col gap-2">
      {payments.length > 1 && (
        <Select label="Payment" value={chosen} onChange={({ target }) => setChosen(target.value)}>
          {payments.map(({ id, amount, date }) => (
            <option key={id} value={id}>
              {formatMoney(amount)}
              {date && ` on ${formatDay(date)}`} · {id}
            </option>
          ))}
        </Select>
      )}
      <Loaded resource={resource} skeleton={<Loading className="py-1">{false}</Loading>}>
        {({ refundable }) =>
          refundable && minorOf(refundable) > 0 ? (
            <RefundForm key={chosen} payment={chosen} most={refundable} ask={ask} onClose={onClose} />
          ) : (
            <div className="flex items-center justify-between gap-3 text-muted text-sm">
              Nothing of this payment can be refunded.
              <Button onClick={onClose}>Back</Button>
            </div>
          )
        }
      </Loaded>
    </div>
  );
}
