import { z } from "zod";
import { recipientOf } from "../account/invoices";
import { dayIn } from "../calendar";
import { moneyField, toMinor } from "../money";
import type { Invoice } from "../state";
import type { World } from "../world";

const words = z.string().optional();
const days = z.object({ start: z.iso.date(), end: z.iso.date() }).optional();
const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const times = z.object({ start: time, end: time }).optional();

export const invoiceFilter = z.object({
  invoice_number: z.string().max(25).optional(),
  recipient_email: words,
  recipient_first_name: words,
  recipient_last_name: words,
  recipient_business_name: words,
  reference: words,
  memo: words,
  currency_code: words,
  status: z.array(z.string()).max(5).optional(),
  total_amount_range: z.object({ lower_amount: moneyField, upper_amount: moneyField }).optional(),
  invoice_date_range: days,
  due_date_range: days,
  creation_date_range: times,
  payment_date_range: times,
});

function within<T>(value: T | undefined, range?: { start: T; end: T }): boolean {
  return !range || (value != null && value >= range.start && value <= range.end);
}

/** Text matches by its start, so a search for number 12 also finds 120. */
const begins = (text: string | undefined, start?: string) =>
  !start || (text ?? "").toLowerCase().startsWith(start.toLowerCase());

export function matcherOf({ timeZone }: World, filter: z.output<typeof invoiceFilter>) {
  const { payment_date_range: paid, total_amount_range: total } = filter;
  const paidDays = paid && { start: dayIn(paid.start, timeZone), end: dayIn(paid.end, timeZone) };
  const currency = total?.lower_amount.currency_code ?? filter.currency_code;
  const amounts = total && {
    start: toMinor(total.lower_amount.value, total.lower_amount.currency_code),
    end: toMinor(total.upper_amount.value, total.upper_amount.currency_code),
  };
  return (invoice: Invoice): boolean => {
    const { detail, primary_recipients } = invoice.document;
    const billing = primary_recipients?.[0]?.billing_info;
    return (
      begins(invoice.number, filter.invoice_number) &&
      begins(recipientOf(invoice).email, filter.recipient_email) &&
      begins(billing?.name?.given_name, filter.recipient_first_name) &&
      begins(billing?.name?.surname, filter.recipient_last_name) &&
      begins(billing?.business_name, filter.recipient_business_name) &&
      begins(detail.reference, filter.reference) &&
      begins(detail.memo, filter.memo) &&
      begins(invoice.currency, currency) &&
      (!filter.status?.length || filter.status.includes(invoice.status)) &&
      within(invoice.minor, amounts) &&
      within(detail.invoice_date, filter.invoice_date_range) &&
      within(detail.payment_term?.due_date, filter.due_date_range) &&
      within(invoice.at, filter.creation_date_range) &&
      (!paidDays || invoice.payments.some(({ day }) => within(day, paidDays)))
    );
  };
}
