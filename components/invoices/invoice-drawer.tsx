import { Copy, FileX, Link2, MessageSquareText, Pencil } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import type { InvoiceDetail, InvoicePayment } from "@/lib/books/types";
import { formatMoney } from "@/lib/shared/money";
import { minorOf } from "../books/amounts";
import { AsOf } from "../books/as-of";
import { InvoiceDetails } from "../books/invoice-details";
import type { Ask } from "../books/use-gate";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { Button, buttonClass } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Empty, Loaded } from "../ui/states";
import { METHODS, PaymentForm, ReminderForm } from "./invoice-forms";
import { InvoiceRefund } from "./invoice-refund";
import { isOpen, isOwed, isUnsent } from "./standing";

const FORMS = { refund: InvoiceRefund, payment: PaymentForm, reminder: ReminderForm };

type JobProps = {
  invoice: InvoiceDetail;
  run(title: string, tool: string, fields?: object): void;
  open(form: keyof typeof FORMS): void;
};

export function InvoiceDrawer({ id, ask, onClose }: { id: string; ask: Ask; onClose(): void }) {
  const resource = useApi<InvoiceDetail>(`/api/invoices/${encodeURIComponent(id)}`);
  const gone = resource.error?.code === "not_found";
  const invoice = gone ? undefined : resource.data;
  const [form, setForm] = useState<keyof typeof FORMS>();
  const mayAsk = useSession().can("agent");
  const jobs: JobProps | undefined =
    invoice && mayAsk
      ? {
          invoice,
          run: (title, tool, fields) => ask({ title, tool, args: { invoice: invoice.id, ...fields } }),
          open: setForm,
        }
      : undefined;
  const Form = form && FORMS[form];
  const hasJobs = jobs && (isOpen(jobs.invoice) || refundableMinor(jobs.invoice) > 0);
  return (
    <Dialog
      drawer
      title={invoice ? `Invoice ${invoice.number}` : "Invoice"}
      description={invoice && <AsOf answer={invoice} />}
      footer={
        hasJobs &&
        (Form ? (
          <Form invoice={jobs.invoice} ask={ask} onClose={() => setForm(undefined)} />
        ) : (
          <Jobs {...jobs} />
        ))
      }
      onClose={onClose}
    >
      {gone ? (
        <Empty icon={FileX} title="PayPal has no such invoice">
          A draft that is deleted leaves nothing behind.
        </Empty>
      ) : (
        <Loaded resource={resource}>
          {(loaded) => (
            <InvoiceDetails
              invoice={loaded}
              actions={jobs && <LesserJobs {...jobs} />}
              besidePayment={(payment) => jobs && payment.offline && <Undo {...jobs} payment={payment} />}
            />
          )}
        </Loaded>
      )}
    </Dialog>
  );
}

/** Money paid outside PayPal cannot go back through it. */
function refundableMinor({ payments, refunds }: InvoiceDetail): number {
  const online = (moves: typeof payments) =>
    moves.reduce((sum, { amount, offline }) => (offline ? sum : sum + minorOf(amount)), 0);
  return online(payments) - online(refunds);
}

function Jobs({ invoice, run, open }: JobProps) {
  const cancel = invoice.status === "draft" ? "Delete draft" : "Cancel invoice";
  const neverEmailed = invoice.status === "draft" || invoice.shared;
  return (
    <>
      {(isUnsent(invoice) || invoice.status === "unpaid") && (
        <Button variant="danger" className="sm:mr-auto" onClick={() => run(cancel, "invoice_cancel")}>
          {cancel}
        </Button>
      )}
      {refundableMinor(invoice) > 0 && <Button onClick={() => open("refund")}>Refund</Button>}
      {(isOwed(invoice) || invoice.status === "draft") && (
        <Button onClick={() => open("payment")}>Record payment</Button>
      )}
      {isOwed(invoice) && !neverEmailed && (
        <Button variant="primary" onClick={() => run("Send a reminder", "invoice_remind")}>
          Send reminder
        </Button>
      )}
      {neverEmailed && (
        <Button variant="primary" onClick={() => run("Send the invoice", "invoice_send")}>
          Send invoice
        </Button>
      )}
    </>
  );
}

function LesserJobs({ invoice, run, open }: JobProps) {
  const look = buttonClass({ size: "sm" });
  return (
    <div className="flex flex-wrap gap-2">
      {isOpen(invoice) && (
        <Link href={withQuery("/invoices/editor", { edit: invoice.id })} className={look}>
          <Pencil className="size-4" />
          Edit
        </Link>
      )}
      <Link href={withQuery("/invoices/editor", { copy: invoice.id })} className={look}>
        <Copy className="size-4" />
        Duplicate
      </Link>
      {invoice.status === "draft" && (
        <Button size="sm" icon={Link2} onClick={() => run("Get the link", "invoice_send", { share: true })}>
          Get the link
        </Button>
      )}
      {isOwed(invoice) && (
        <Button size="sm" icon={MessageSquareText} onClick={() => open("reminder")}>
          Remind with a note
        </Button>
      )}
    </div>
  );
}

function Undo({ payment: { amount, date, method = "" }, run }: JobProps & { payment: InvoicePayment }) {
  const named = method.toLowerCase();
  const which = { amount: amount.value, date, method: named in METHODS ? named : undefined };
  return (
    <Button
      size="sm"
      aria-label={`Undo the payment of ${formatMoney(amount)}`}
      onClick={() => run("Undo a payment", "invoice_mark_paid", { undo: true, ...which })}
    >
      Undo
    </Button>
  );
}
