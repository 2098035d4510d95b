import type { Invoice, InvoiceStatus } from "./paypal-records";
import type { InvoiceState } from "./stored-books";

export type InvoiceStanding =
  | "draft"
  | "scheduled"
  | "unpaid"
  | "partially_paid"
  | "payment_pending"
  | "paid"
  | "partially_refunded"
  | "refunded"
  | "cancelled"
  | "unknown";

type Meaning = {
  /** Which lists and totals it belongs to. */
  state: Exclude<InvoiceState, "deleted">;
  /** What a list calls it. */
  standing: InvoiceStanding;
  /** Completes "The invoice is …". */
  words: string;
};

const UNPAID: Meaning = { state: "owed", standing: "unpaid", words: "unpaid" };
const PARTLY_PAID: Meaning = { state: "owed", standing: "partially_paid", words: "partly paid" };
const PAID: Meaning = { state: "paid", standing: "paid", words: "paid" };
const REFUNDED: Meaning = { state: "refunded", standing: "refunded", words: "paid and refunded" };
const CANCELLED: Meaning = { state: "cancelled", standing: "cancelled", words: "cancelled" };

export const STATUS_MEANINGS: Record<InvoiceStatus, Meaning> = {
  DRAFT: { state: "draft", standing: "draft", words: "a draft" },
  SCHEDULED: { state: "draft", standing: "scheduled", words: "scheduled to be sent" },
  SENT: { ...UNPAID, words: "sent and unpaid" },
  UNPAID,
  SHARED: UNPAID,
  PARTIALLY_PAID: PARTLY_PAID,
  PAYMENT_PENDING: {
    state: "clearing",
    standing: "payment_pending",
    words: "paid, with the payment still clearing",
  },
  PAID,
  MARKED_AS_PAID: PAID,
  PAID_EXTERNAL: PAID,
  PARTIALLY_REFUNDED: { state: "paid", standing: "partially_refunded", words: "paid and partly refunded" },
  REFUNDED,
  MARKED_AS_REFUNDED: REFUNDED,
  REFUNDED_EXTERNAL: REFUNDED,
  CANCELLED,
  AUTO_CANCELLED: CANCELLED,
  UNRECOGNISED: { state: "unknown", standing: "unknown", words: "in a state that PayPilot does not know" },
};

/**
 * A status names the last thing that happened, so a refund hides a debt: the amount due decides what is
 * owed. It cannot decide alone, since PayPal also gives one for a draft and for a cancelled invoice.
 */
export function meaningOf({ status, due, total }: Pick<Invoice, "status" | "due" | "total">): Meaning {
  const meaning = STATUS_MEANINGS[status];
  if (meaning.state === "owed") return due.minor > 0 ? meaning : PAID;
  const saysPaid = meaning.state === "paid" || meaning.state === "refunded";
  return saysPaid && due.minor > 0 && due.minor < total.minor ? PARTLY_PAID : meaning;
}
