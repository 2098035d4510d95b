import { CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Overview } from "@/lib/books/types";
import type { Amount } from "@/lib/shared/money";
import { Party } from "../books/cells";
import type { Ask } from "../books/use-gate";
import { countOf } from "../books/words";
import { withQuery } from "../data/api";
import { useWaitingCount } from "../data/use-waiting";
import { ChaseButton } from "../invoices/chase-button";
import { Money } from "../ui/money";
import { Panel } from "../ui/panel";
import { Empty } from "../ui/states";
import { type Concern, ConcernIcon, Deadline } from "./concerns";
import { known } from "./section";

type Item = { href: string; of: Concern; name: string; note: ReactNode; amount?: Amount };

// Of each kind, so that many overdue invoices cannot push a dispute's deadline out of sight.
const SHOWN = 3;

function itemsOf({ disputes, overdue, holds }: Overview["attention"]): Item[][] {
  return [
    (known(disputes)?.disputes ?? []).map(({ id, customer, amount, respond_by }) => ({
      href: withQuery("/payments", { kind: "dispute", payment: id }),
      of: "dispute",
      name: customer,
      note: (
        <>
          Dispute
          <Deadline lead="respond by" at={respond_by} />
        </>
      ),
      amount,
    })),
    (known(overdue)?.invoices ?? []).map(({ id, customer, number, due, days_overdue = 0 }) => ({
      href: withQuery("/invoices", { status: "overdue", invoice: id }),
      of: "invoice",
      name: customer,
      note: `Invoice ${number} · ${countOf(days_overdue, "day")} overdue`,
      amount: due,
    })),
    (known(holds)?.payments ?? []).map(({ id, name, amount, expires_at }) => ({
      href: withQuery("/payments", { kind: "hold", payment: id }),
      of: "hold",
      name,
      note: (
        <>
          Hold
          <Deadline lead="expires" at={expires_at} />
        </>
      ),
      amount,
    })),
  ];
}

export function Attention({ attention, ask }: { attention: Overview["attention"]; ask: Ask }) {
  const waiting = useWaitingCount();
  const items = itemsOf(attention).flatMap((kind) => kind.slice(0, SHOWN));
  if (waiting > 0) {
    const name = `${countOf(waiting, "approval")} waiting`;
    items.unshift({ href: "/approvals", of: "approval", name, note: "For a person to decide" });
  }
  const parts = [
    { noun: "dispute", href: "/payments?kind=dispute", part: attention.disputes },
    { noun: "overdue invoice", href: "/invoices?status=overdue", part: attention.overdue },
    { noun: "hold", href: "/payments?kind=hold", part: attention.holds },
  ];
  return (
    <Panel flush title="Needs attention" className="flex flex-col">
      {items.length === 0 && parts.every(({ part }) => !part.error) && (
        <Empty icon={CircleCheck} title="Nothing needs you">
          No approval is waiting, no invoice is overdue and no dispute is open.
        </Empty>
      )}
      <ul className="divide-y text-sm">
        {items.map((item) => (
          <Row key={item.href} {...item} />
        ))}
        {parts.map(({ noun, href, part }) =>
          part.error ? (
            <li key={noun} className="px-4 py-3 text-faint first-letter:uppercase">
              {noun}s: not available
            </li>
          ) : (
            part.count > SHOWN && (
              <li key={noun}>
                <Link
                  href={href}
                  className="block px-4 py-2 font-medium text-accent-ink -outline-offset-2 hover:bg-subtle"
                >
                  See all {countOf(part.count, noun)}
                </Link>
              </li>
            )
          ),
        )}
      </ul>
      {Boolean(known(attention.overdue)?.count) && (
        <div className="mt-auto grid border-t p-3 empty:hidden">
          <ChaseButton size="sm" ask={ask} />
        </div>
      )}
    </Panel>
  );
}

function Row({ href, of, name, note, amount }: Item) {
  return (
    <li>
      <Link href={href} className="flex items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-subtle">
        <ConcernIcon of={of} />
        <span className="min-w-0 grow">
          <Party name={name} />
          {/* It wraps, since its end is the deadline. */}
          <span className="block text-faint text-xs">{note}</span>
        </span>
        {amount && <Money amount={amount} className="font-medium" />}
      </Link>
    </li>
  );
}
