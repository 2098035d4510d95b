import { CircleCheck, FileClock, Hourglass, Inbox, type LucideIcon, ShieldAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Overview } from "@/lib/books/types";
import type { Amount } from "@/lib/money";
import { Party } from "../books/cells";
import type { Ask } from "../books/use-gate";
import { countOf } from "../books/words";
import { withQuery } from "../data/api";
import { useWaitingCount } from "../data/use-waiting";
import { ChaseButton } from "../invoices/chase-button";
import { TONES, type Tone } from "../ui/badge";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { Empty } from "../ui/states";
import { Time } from "../ui/time";

type Item = { href: string; icon: LucideIcon; tone: Tone; name: string; note: ReactNode; amount?: Amount };

// Of each kind, so that many late invoices cannot push a dispute's deadline out of sight.
const SHOWN = 3;

const deadline = (lead: string, at: string | undefined) =>
  at && (
    <>
      {lead} <Time at={at} dateOnly />
    </>
  );

function itemsOf({ disputes, overdue, holds }: Overview["attention"]): Item[][] {
  return [
    (disputes.error ? [] : disputes.disputes).map(({ id, customer, amount, respond_by }) => ({
      href: withQuery("/payments", { payment: id }),
      icon: ShieldAlert,
      tone: "bad",
      name: customer,
      note: <>Dispute{deadline(" · respond by", respond_by)}</>,
      amount,
    })),
    (overdue.error ? [] : overdue.invoices).map(({ id, customer, number, due, days_overdue = 0 }) => ({
      href: withQuery("/invoices", { status: "overdue", invoice: id }),
      icon: FileClock,
      tone: "warn",
      name: customer,
      note: `Invoice ${number} · ${countOf(days_overdue, "day")} overdue`,
      amount: due,
    })),
    (holds.error ? [] : holds.payments).map(({ id, name, amount, expires_at }) => ({
      href: withQuery("/payments", { kind: "hold", payment: id }),
      icon: Hourglass,
      tone: "neutral",
      name,
      note: <>Hold{deadline(" · expires", expires_at)}</>,
      amount,
    })),
  ];
}

export function Attention({ attention, ask }: { attention: Overview["attention"]; ask: Ask }) {
  const waiting = useWaitingCount();
  const items = itemsOf(attention).flatMap((kind) => kind.slice(0, SHOWN));
  if (waiting > 0) {
    const name = `${countOf(waiting, "action")} waiting`;
    items.unshift({ href: "/approvals", icon: Inbox, tone: "accent", name, note: "For a person to decide" });
  }
  const parts = [
    { noun: "dispute", href: withQuery("/", { say: "Show my disputes" }), part: attention.disputes },
    { noun: "overdue invoice", href: "/invoices?status=overdue", part: attention.overdue },
    { noun: "hold", href: "/payments?kind=hold", part: attention.holds },
  ];
  const chase = !attention.overdue.error && attention.overdue.count > 0;
  return (
    <Panel flush title="Needs attention" className="flex flex-col">
      {items.length === 0 && parts.every(({ part }) => !part.error) && (
        <Empty icon={CircleCheck} title="Nothing needs you">
          No approval is waiting, no invoice is late and no dispute is open.
        </Empty>
      )}
      <ul className="divide-y text-sm">
        {items.map((item) => (
          <Row key={item.href} {...item} />
        ))}
        {parts.map(({ noun, href, part }) =>
          part.error ? (
            <li key={noun} className="p-3">
              <Notice tone="warn" title={`The ${noun}s could not be read`}>
                {part.error.message}
              </Notice>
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
      {chase && (
        <div className="mt-auto grid border-t p-3 empty:hidden">
          <ChaseButton size="sm" ask={ask} />
        </div>
      )}
    </Panel>
  );
}

function Row({ href, icon: Icon, tone, name, note, amount }: Item) {
  return (
    <li>
      <Link href={href} className="flex items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-subtle">
        <span className={cx("grid size-8 shrink-0 place-items-center rounded-lg", TONES[tone])}>
          <Icon className="size-4" />
        </span>
        <span className="min-w-0 grow">
          <Party name={name}>{note}</Party>
        </span>
        {amount && <Money amount={amount} className="font-medium" />}
      </Link>
    </li>
  );
}
