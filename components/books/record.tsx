import type { ReactNode } from "react";
import type { Amount } from "@/lib/shared/money";
import type { Day } from "@/lib/shared/time";
import { Money } from "../ui/money";
import { Time } from "../ui/time";

type HeadlineProps = { amount?: Amount; name?: string; email?: string; children: ReactNode };

/** How much and who, at the top of an invoice or a payment. `children` is its badge. */
export function Headline({ amount, name, email, children }: HeadlineProps) {
  return (
    <div>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        {amount && <Money amount={amount} className="font-semibold text-2xl tracking-tight" />}
        {children}
      </div>
      {name && <p className="mt-1 font-medium">{name}</p>}
      {email && email !== name && <p className="text-muted text-sm">{email}</p>}
    </div>
  );
}

/** The payments and refunds that a record has had. */
export function History({
  lines,
}: {
  lines: { what: string; amount: Amount; date?: Day; action?: ReactNode }[];
}) {
  if (lines.length === 0) return null;
  return (
    <ul aria-label="History" className="divide-y border-t text-sm">
      {lines.map(({ what, amount, date, action }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an offline payment may have no id
        <li key={index} className="flex items-baseline justify-between gap-4 py-2 last:pb-0">
          <span className="min-w-0">
            {what}{" "}
            {date && (
              <span className="ml-1 text-faint">
                <Time at={date} />
              </span>
            )}
          </span>
          <span className="flex items-baseline gap-3">
            {action}
            <Money amount={amount} className="font-medium" />
          </span>
        </li>
      ))}
    </ul>
  );
}

/** A titled part of a record. */
export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-2 border-t pt-4 text-sm">
      <h3 className="font-medium">{title}</h3>
      {children}
    </section>
  );
}
