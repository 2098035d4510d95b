import type { InvoiceDetail } from "@/lib/books/types";
import { dayOf, MINUTE_MS } from "@/lib/shared/time";
import { AmountForm, RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { useNow, useSession } from "../data/session";
import { Input, Select, TextArea } from "../ui/field";

type Props = { invoice: InvoiceDetail; ask: Ask; onClose(): void };

/** The methods that `invoice_mark_paid` takes. */
export const METHODS = { bank_transfer: "Bank transfer", cash: "Cash", check: "Check", other: "Other" };

export function PaymentForm({ invoice, ask, onClose }: Props) {
  const today = dayOf(useNow(MINUTE_MS), useSession().time_zone);
  return (
    <AmountForm
      name="Payment"
      most={invoice.status === "draft" ? invoice.total : invoice.due}
      onReview={(fields) =>
        ask({
          title: "Record a payment",
          tool: "invoice_mark_paid",
          args: { invoice: invoice.id, ...fields },
          inForm: true,
        })
      }
      onClose={onClose}
    >
      <Select label="Paid by" name="method">
        {Object.entries(METHODS).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </Select>
      <Input label="Paid on" name="date" type="date" defaultValue={today} required />
    </AmountForm>
  );
}

export function ReminderForm({ invoice, ask, onClose }: Props) {
  return (
    <RequestForm
      name="Reminder"
      onReview={(fields) =>
        ask({
          title: "Send a reminder",
          tool: "invoice_remind",
          args: { invoice: invoice.id, ...fields },
          inForm: true,
        })
      }
      onClose={onClose}
    >
      <TextArea label="Note to the customer" name="note" className="col-span-2" required autoFocus />
    </RequestForm>
  );
}
