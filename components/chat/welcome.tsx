import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Overview } from "@/lib/books/types";
import type { Amount } from "@/lib/shared/money";
import { Figure, Figures } from "../books/figures";
import { countOf } from "../books/words";
import { useApi } from "../data/use-api";
import { useWaitingCount } from "../data/use-waiting";
import { type Concern, ConcernIcon, Deadline } from "../overview/concerns";
import { Failures, known } from "../overview/section";
import { Totals } from "../ui/money";
import { Loaded } from "../ui/states";

/** An empty chat: the balance, and what needs attention. */
export function Welcome({ corner, children }: { corner: ReactNode; children: ReactNode }) {
  const overview = useApi<Overview>("/api/overview", { on: ({ event }) => event === "books" });
  const waiting = useWaitingCount();
  return (
    <div className="flex flex-col gap-5 sm:gap-6">
      <div className="flex items-center justify-between">
        <h1 className="font-semibold text-2xl tracking-tight sm:text-[1.75rem]">What needs doing today?</h1>
        {corner}
      </div>
      <section
        aria-label="Needs attention"
        className="divide-y overflow-clip rounded-xl border bg-raised shadow-card"
      >
        <Loaded resource={overview}>{(data) => <Standing overview={data} />}</Loaded>
        {waiting > 0 && (
          <Row href="/approvals" of="approval" title={`${countOf(waiting, "approval")} waiting`}>
            For a person to decide
          </Row>
        )}
        {overview.data && <Attention attention={overview.data.attention} />}
      </section>
      {children}
    </div>
  );
}

function Standing({ overview }: { overview: Overview }) {
  const { balance, takings, receivables, sync } = overview;
  return (
    <div className="flex flex-col gap-3 p-4 sm:px-5">
      <Figures columns="@xl:grid-cols-3">
        <Figure label="Balance" amounts={known(balance)?.balances} />
        <Figure label="Owed to you" amounts={known(receivables)?.outstanding} />
        <Figure label="Sales, last 30 days" amounts={known(takings)?.sales} className="@max-xl:hidden" />
      </Figures>
      <Failures overview={overview} />
      {sync.state === "filling" && (
        <p className="text-faint text-xs">Still reading your PayPal history, so these may be partial.</p>
      )}
    </div>
  );
}

function Attention({ attention }: Pick<Overview, "attention">) {
  const [disputes, overdue, holds] = [
    known(attention.disputes),
    known(attention.overdue),
    known(attention.holds),
  ];
  const [soonest, longest, hold] = [disputes?.disputes[0], overdue?.invoices[0], holds?.payments[0]];
  return (
    <>
      {disputes && soonest && (
        <Row
          href="/payments?kind=dispute"
          of="dispute"
          title={countOf(disputes.count, "open dispute")}
          totals={disputes.totals}
        >
          {soonest.customer}
          <Deadline lead="respond by" at={soonest.respond_by} />
        </Row>
      )}
      {overdue && longest && (
        <Row
          href="/invoices?status=overdue"
          of="invoice"
          title={countOf(overdue.count, "overdue invoice")}
          totals={overdue.totals}
        >
          {longest.customer} · {countOf(longest.days_overdue ?? 0, "day")} overdue
        </Row>
      )}
      {holds && hold && (
        <Row
          href="/payments?kind=hold"
          of="hold"
          title={countOf(holds.count, "open hold")}
          totals={holds.totals}
        >
          {hold.name}
          <Deadline lead="expires" at={hold.expires_at} />
        </Row>
      )}
    </>
  );
}

type RowProps = { href: string; of: Concern; title: string; totals?: Amount[]; children: ReactNode };

function Row({ href, of, title, totals, children }: RowProps) {
  return (
    <Link
      href={href}
      prefetch={false}
      className="flex items-center gap-3 py-2 pr-3 pl-4 text-sm -outline-offset-2 hover:bg-subtle sm:pl-5"
    >
      <ConcernIcon of={of} />
      <span className="flex min-w-0 flex-1 gap-x-2.5 max-sm:flex-col">
        <span className="shrink-0 font-medium">{title}</span>
        <span className="min-w-0 text-faint max-sm:text-xs">{children}</span>
      </span>
      {totals && <Totals amounts={totals} className="max-w-[45%] text-right font-medium max-sm:max-w-24" />}
      <ChevronRight className="size-4 shrink-0 text-faint" />
    </Link>
  );
}
