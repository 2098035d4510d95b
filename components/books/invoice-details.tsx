import type { ReactNode } from "react";
import type { InvoiceDetail, InvoicePayment } from "@/lib/books/types";
import { Copyable } from "../ui/copy";
import { Fact, Facts } from "../ui/facts";
import { Money } from "../ui/money";
import { Time } from "../ui/time";
import { minorOf } from "./amounts";
import { InvoiceBadge } from "./badges";
import { Headline, History } from "./record";
import { inWords } from "./words";

type Props = {
  invoice: InvoiceDetail;
  actions?: ReactNode;
  besidePayment?(payment: InvoicePayment): ReactNode;
};

export function InvoiceDetails({ invoice, actions, besidePayment }: Props) {
  const { date, due_date, reference, last_sent_at, note, memo, pay_url, minimum_payment, cc } = invoice;
  const history = [
    ...invoice.payments.map((payment) => ({
      ...historyLine("Paid", payment),
      action: besidePayment?.(payment),
    })),
    ...invoice.refunds.map((refund) => historyLine("Refunded", refund)),
  ];
  return (
    <div className="flex flex-col gap-5">
      <Headline amount={invoice.total} name={invoice.customer} email={invoice.email}>
        <InvoiceBadge invoice={invoice} />
      </Headline>
      {actions}
      <Bill invoice={invoice} />
      <Facts>
        {date && (
          <Fact label="Issued">
            <Time at={date} />
          </Fact>
        )}
        <Fact label="Due">{due_date ? <Time at={due_date} /> : "No due date"}</Fact>
        {minimum_payment && (
          <Fact label="Minimum payment">
            <Money amount={minimum_payment} />
          </Fact>
        )}
        {cc && <Fact label="Copy to">{cc.join(", ")}</Fact>}
        {invoice.shared && <Fact label="Sent">By its link, with no email</Fact>}
        {last_sent_at && !invoice.shared && (
          <Fact label="Last sent">
            <Time at={last_sent_at} />
          </Fact>
        )}
        {reference && <Fact label="Reference">{reference}</Fact>}
        {note && <Fact label="Note">{note}</Fact>}
        {memo && <Fact label="Private memo">{memo}</Fact>}
        {pay_url && (
          <Fact label="Link to pay">
            <Copyable label="the link to pay" value={pay_url} href={pay_url} />
          </Fact>
        )}
        <Fact label="PayPal id">
          <Copyable label="PayPal id" value={invoice.id} />
        </Fact>
      </Facts>
      <History lines={history} />
    </div>
  );
}

function historyLine(verb: string, { amount, date, method, offline }: InvoicePayment) {
  const outside = method && method.toLowerCase() !== "other" ? `by ${inWords(method).toLowerCase()}, ` : "";
  return { what: `${verb} ${offline ? `${outside}outside PayPal` : "through PayPal"}`, amount, date };
}

function Bill({ invoice }: { invoice: InvoiceDetail }) {
  const { items, discount, shipping, tax, total, paid, refunded, due } = invoice;
  return (
    <div className="divide-y rounded-lg border text-sm">
      {items.length > 0 && (
        <ul aria-label="Items" className="flex flex-col gap-2 p-3">
          {items.map(({ item, description, quantity, unit_price, tax_percent }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two lines can be alike, and none ever moves
            <li key={index} className="flex justify-between gap-4">
              <span className="min-w-0">
                {item}
                {minorOf(tax) > 0 && !Number(tax_percent) && <span className="text-faint"> (no tax)</span>}
                {description && <span className="block text-faint text-xs">{description}</span>}
              </span>
              <span className="whitespace-nowrap text-muted tabular-nums">
                {quantity} × <Money amount={unit_price} />
              </span>
            </li>
          ))}
        </ul>
      )}
      <dl className="flex flex-col gap-1 p-3 text-muted">
        {discount && (
          <Sum label="Discount">{typeof discount === "string" ? discount : <Money amount={discount} />}</Sum>
        )}
        {Object.entries({ Shipping: shipping, Tax: tax, Total: total, Paid: paid, Refunded: refunded }).map(
          ([label, amount]) =>
            amount &&
            minorOf(amount) !== 0 && (
              <Sum key={label} label={label}>
                <Money amount={amount} />
              </Sum>
            ),
        )}
        {minorOf(due) > 0 && (
          <Sum label="Still due">
            <Money amount={due} className="font-semibold text-ink" />
          </Sum>
        )}
      </dl>
    </div>
  );
}

function Sum({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="flex justify-between gap-4">
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
