import { ChevronRight, FileClock, Hourglass, Inbox, type LucideIcon, Scale } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Overview, Section } from "@/lib/books/types";
import type { Amount } from "@/lib/money";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { useWaitingCount } from "../data/use-waiting";
import { TONES, type Tone } from "../ui/badge";
import { cx } from "../ui/cx";
import { Money, Totals } from "../ui/money";
import { Loaded, Skeleton } from "../ui/states";
import { Time } from "../ui/time";

const counted = (count: number, one: string, several: string) => `${count} ${count === 1 ? one : several}`;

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
        <Loaded resource={overview} skeleton={<Skeleton className="m-4 h-16" />}>
          {(data) => <Figures overview={data} />}
        </Loaded>
        {waiting > 0 && (
          <Row
            href="/approvals"
            icon={Inbox}
            tone="accent"
            title={counted(waiting, "approval waits", "approvals wait")}
          >
            For a person to decide
          </Row>
        )}
        {overview.data && <Attention attention={overview.data.attention} />}
      </section>
      {children}
    </div>
  );
}

function Figures({ overview: { balance, takings, receivables, sync } }: { overview: Overview }) {
  return (
    <div>
      <dl className="grid grid-cols-2 gap-x-6 gap-y-3 p-4 sm:grid-cols-3 sm:px-5">
        <Figure label="Balance" section={balance} pick={(data) => data.balances} />
        <Figure label="Owed to you" section={receivables} pick={(data) => data.outstanding} />
        <Figure
          label="Sales, last 30 days"
          section={takings}
          pick={(data) => data.sales}
          className="max-sm:hidden"
        />
      </dl>
      {sync.state === "filling" && (
        <p className="px-4 pb-3 text-faint text-xs sm:px-5">
          Still reading your PayPal history, so these may be partial.
        </p>
      )}
    </div>
  );
}

type FigureProps<Data> = {
  label: string;
  section: Section<Data>;
  pick(data: Data): Amount[];
  className?: string;
};

function Figure<Data>({ label, section, pick, className }: FigureProps<Data>) {
  const { currency } = useSession();
  const amounts = section.error ? [] : pick(section as Data);
  const own = amounts.find((amount) => amount.currency === currency) ?? amounts[0] ?? { minor: 0, currency };
  const others = amounts.filter((amount) => amount !== own);
  return (
    <div className={className}>
      <dt className="text-faint text-sm">{label}</dt>
      {section.error ? (
        <dd className="mt-1 text-muted text-sm">
          <Link href="/overview" prefetch={false} className="link">
            Not available
          </Link>
        </dd>
      ) : (
        <dd>
          <Money amount={own} className="block font-semibold text-xl tracking-tight sm:text-2xl" />
          {others.length > 0 && (
            <span className="text-faint text-sm">
              + <Totals amounts={others} />
            </span>
          )}
        </dd>
      )}
    </div>
  );
}

function Attention({ attention: { overdue, disputes, holds } }: Pick<Overview, "attention">) {
  const longest = overdue.error ? undefined : overdue.invoices[0];
  const soonest = disputes.error ? undefined : disputes.disputes[0];
  const hold = holds.error ? undefined : holds.payments[0];
  return (
    <>
      {!disputes.error && soonest && (
        <Row
          href="/overview"
          icon={Scale}
          tone="bad"
          title={counted(disputes.count, "open dispute", "open disputes")}
          totals={disputes.totals}
        >
          {soonest.customer}
          {soonest.respond_by && (
            <>
              , answer by <Time at={soonest.respond_by} dateOnly />
            </>
          )}
        </Row>
      )}
      {!overdue.error && longest && (
        <Row
          href="/invoices?status=overdue"
          icon={FileClock}
          tone="warn"
          title={counted(overdue.count, "overdue invoice", "overdue invoices")}
          totals={overdue.totals}
        >
          {longest.customer}, {counted(longest.days_overdue ?? 0, "day", "days")} late
        </Row>
      )}
      {!holds.error && hold && (
        <Row
          href="/payments?kind=hold"
          icon={Hourglass}
          tone="neutral"
          title={counted(holds.count, "open hold", "open holds")}
          totals={holds.totals}
        >
          {hold.name}
          {hold.expires_at && (
            <>
              , expires <Time at={hold.expires_at} dateOnly />
            </>
          )}
        </Row>
      )}
    </>
  );
}

type RowProps = {
  href: string;
  icon: LucideIcon;
  tone: Tone;
  title: string;
  totals?: Amount[];
  children: ReactNode;
};

function Row({ href, icon: Icon, tone, title, totals, children }: RowProps) {
  return (
    <Link
      href={href}
      prefetch={false}
      className="flex items-center gap-3 py-2.5 pr-3 pl-4 text-sm -outline-offset-2 hover:bg-subtle sm:pl-5"
    >
      <span className={cx("grid size-7 shrink-0 place-items-center rounded-lg", TONES[tone])}>
        <Icon className="size-4" />
      </span>
      <span className="flex min-w-0 flex-1 gap-x-2.5 max-sm:flex-col">
        <span className="shrink-0 font-medium">{title}</span>
        <span className="truncate text-faint">{children}</span>
      </span>
      {totals && <Totals amounts={totals} className="max-w-[45%] text-right font-medium max-sm:max-w-24" />}
      <ChevronRight className="size-4 shrink-0 text-faint" />
    </Link>
  );
}
