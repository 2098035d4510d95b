import { FileX } from "lucide-react";
import { useState } from "react";
import type { InvoiceDetail } from "@/lib/books/types";
import { minorOf } from "../books/amounts";
import { AsOf } from "../books/as-of";
import { InvoiceDetails } from "../books/invoice-details";
import { AmountForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Select } from "../ui/field";
import { Empty, Loaded } from "../ui/states";
import { InvoiceRefund } from "./invoice-refund";

export function InvoiceDrawer({ id, ask, onClose }: { id: string; ask: Ask; onClose(): void }) {
  const resource = useApi<InvoiceDetail>(`/api/invoices/${encodeURIComponent(id)}`);
  const gone = resource.error?.code === "not_found";
  const invoice = gone ? undefined : resource.data;
  const mayAsk = useSession().can("agent");
  return (
    <Dialog
      drawer
      title={invoice ? `Invoice ${invoice.number}` : "Invoice"}
      description={invoice && <AsOf answer={invoice} />}
      footer={invoice && mayAsk && hasJobs(invoice) && <Jobs invoice={invoice} ask={ask} />}
      onClose={onClose}
    >
      {gone ? (
        <Empty icon={FileX} title="PayPal has no such invoice">
          A draft that is deleted leaves nothing behind.
        </Empty>
      ) : (
        <Loaded resource={resource}>{(loaded) => <InvoiceDetails invoice={loaded} />}</Loaded>
      )}
    </Dialog>
  );
}

const isUnsent = ({ status }: InvoiceDetail) => status === "draft" || status === "scheduled";

const isOwed = ({ status }: InvoiceDetail) => status === "unpaid" || status === "partially_paid";

/** Money paid outside PayPal cannot go back through it. */
function refundableMinor({ payments, refunds }: InvoiceDetail): number {
  const online = (moves: typeof payments) =>
    moves.reduce((sum, { amount, offline }) => (offline ? sum : sum + minorOf(amount)), 0);
  return online(payments) - online(refunds);
}

function hasJobs(invoice: InvoiceDetail): boolean {
  return isUnsent(invoice) || isOwed(invoice) || refundableMinor(invoice) > 0;
}

function Jobs({ invoice, ask }: { invoice: InvoiceDetail; ask: Ask }) {
  const [form, setForm] = useState<"refund" | "payment">();
  const close = () => setForm(undefined);
  const run = (title: string, tool: string, fields = {}) =>
    ask({ title, tool, args: { invoice: invoice.id, ...fields } });

  if (form === "refund") return <InvoiceRefund invoice={invoice} ask={ask} onClose={close} />;
  if (form === "payment") {
    return (
      <AmountForm
        name="Payment"
        most={invoice.due}
        onReview={(fields) => run("Record a payment", "invoice_mark_paid", fields)}
        onClose={close}
      >
        <Select label="Paid by" name="method">
          <option value="bank_transfer">Bank transfer</option>
          <option value="cash">Cash</option>
          <option value="check">Check</option>
          <option value="other">Other</option>
        </Select>
      </AmountForm>
    );
  }
  const cancel = invoice.status === "draft" ? "Delete draft" : "Cancel invoice";
  return (
    <>
      {(isUnsent(invoice) || invoice.status === "unpaid") && (
        <Button variant="danger" className="sm:mr-auto" onClick={() => run(cancel, "invoice_cancel")}>
          {cancel}
        </Button>
      )}
      {refundableMinor(invoice) > 0 && <Button onClick={() => setForm("refund")}>Refund</Button>}
      {isOwed(invoice) && (
        <>
          <Button onClick={() => setForm("payment")}>Record payment</Button>
          <Button variant="primary" onClick={() => run("Send a reminder", "invoice_remind")}>
            Send reminder
          </Button>
        </>
      )}
      {invoice.status === "draft" && (
        <Button variant="primary" onClick={() => run("Send the invoice", "invoice_send")}>
          Send invoice
        </Button>
      )}
    </>
  );
}
