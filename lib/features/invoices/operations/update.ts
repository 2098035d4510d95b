import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import type { InvoiceChanges } from "@/lib/paypal/invoice-request";
import { formatMoney, toAmount } from "@/lib/shared/money";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { differences, type ShownInvoice, type Terms, whyChanged } from "../terms";
import { invoiceDone, readBack } from "./outcome";
import { sendInvoice } from "./send";

type Plan = { invoice: ShownInvoice; changes: InvoiceChanges; after: Terms };

/** The first two are still to be emailed, and the others were shared by their link. */
const emailsCustomer = ({ invoice }: Plan) =>
  !["DRAFT", "SCHEDULED", "UNPAID", "SHARED"].includes(invoice.status);

/** An address or a tax number may be wrong for a new recipient, so what stays is shown too. */
function keptDetails({ invoice, changes }: Plan): string {
  const details = changes.customer ? Object.entries(invoice.customerDetails ?? {}) : [];
  return details.map(([label, value]) => `${label}: ${value}`).join("; ");
}

export const updateInvoice: Operation<Plan> = {
  kind: "invoice_update",
  waits: ({ invoice }) => invoice.status !== "DRAFT",
  whyStale: whyChanged,
  displaces: ({ invoice }) =>
    invoice.status === "DRAFT" ? { kind: sendInvoice.kind, target: invoice.id } : undefined,
  // A second request would email the customer again, and undo any edit made in between.
  resendable: false,

  card(plan) {
    const { invoice, after } = plan;
    return {
      summary: `Change invoice ${invoice.number}, addressed to ${nameOf(invoice.customer)}`,
      direction: "none",
      amount: toAmount(after.total),
      counterparty: nameOf(after.customer),
      lines: [
        { label: "Invoice", value: invoice.number },
        { label: "To", value: nameAndEmail(after.customer) },
        ...linesOf({ "Stays as it is": keptDetails(plan) }),
        {
          label: "Email",
          value: emailsCustomer(plan) ? "PayPal tells the customer of the change" : "None is sent",
        },
      ],
      table: { columns: ["What", "Before", "After"], rows: differences(invoice, after) },
    };
  },

  async send({ shop, write }, plan) {
    const { invoice, changes, after } = plan;
    await write.updateInvoice(invoice.id, changes, { notify: emailsCustomer(plan) });
    return updated((await readBack(shop, invoice.id)) ?? { ...invoice, ...after, due: undefined });
  },

  async lookUp({ shop }, { invoice, after }) {
    const current = await ifFound(shop.paypal.invoices.get(invoice.id));
    // The sums follow from the rest, and PayPal may round them another way.
    const landed =
      current && differences({ ...after, tax: current.tax, total: current.total }, current).length === 0;
    return landed ? updated(current) : undefined;
  },

  lookFor({ invoice, after }) {
    const changes = differences(invoice, after).map(([label, , value]) => `${label}: ${value}`);
    return `Under Invoicing, open invoice ${invoice.number} and see whether it reads ${changes.join("; ")}.`;
  },
};

function updated(invoice: ShownInvoice): Outcome {
  const { number, total, customer } = invoice;
  return invoiceDone(
    invoice,
    `Changed invoice ${number}. It is for ${formatMoney(total)} to ${nameOf(customer)}.`,
  );
}
