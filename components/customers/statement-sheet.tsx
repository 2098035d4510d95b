import type { Sender, Statement, StatementLine } from "@/lib/shared/customer";
import type { Amount } from "@/lib/shared/money";
import { formatDay } from "@/lib/shared/time";
import { WhenNarrow } from "../books/cells";
import { formatRange } from "../books/words";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";

type Account = Statement["currencies"][number];

const figure = (amount?: Amount) => amount && <Money amount={amount} />;

const LINES: Column<StatementLine>[] = [
  { header: "Date", from: "sm", cell: ({ date }) => <Time at={date} /> },
  {
    header: "Description",
    className: "w-full wrap-anywhere",
    cell: ({ date, description, charged, paid }) => (
      <>
        <bdi>{description}</bdi>
        <WhenNarrow>
          <span className="text-faint text-xs">
            <Time at={date} />
            {charged && <> · Charged {figure(charged)}</>}
            {paid && <> · Paid {figure(paid)}</>}
          </span>
        </WhenNarrow>
      </>
    ),
  },
  { header: "Charged", numeric: true, from: "sm", cell: ({ charged }) => figure(charged) },
  { header: "Paid", numeric: true, from: "sm", cell: ({ paid }) => figure(paid) },
  { header: "Balance", numeric: true, cell: ({ balance }) => figure(balance) },
];

const UNPAID: Column<Account["unpaid"][number]>[] = [
  { header: "Unpaid", className: "w-full", cell: ({ number }) => `Invoice ${number}` },
  { header: "Dated", from: "sm", cell: ({ date }) => <Time at={date} /> },
  {
    header: "Due",
    className: "@md:whitespace-nowrap",
    cell: ({ due_date, overdue }) => (
      <>
        {due_date ? <Time at={due_date} /> : "—"}
        {overdue && <span className="font-medium text-bad"> (overdue)</span>}
      </>
    ),
  },
  { header: "Still due", numeric: true, cell: ({ due }) => figure(due) },
];

/** What the customer is given. It is all that the page prints. */
export function StatementSheet({ statement, sender }: { statement: Statement; sender?: Sender }) {
  const { name, email, from, to, currencies } = statement;
  return (
    <article
      data-print
      aria-label="Statement"
      className="flex flex-col gap-8 rounded-xl border bg-raised p-4 shadow-card sm:p-8 print:border-0 print:p-0 print:shadow-none"
    >
      <div className="flex flex-wrap justify-between gap-6">
        <div>
          <h2 className="font-semibold text-lg">Statement of account</h2>
          <p className="text-muted">{formatRange(from, to)}</p>
        </div>
        <Address heading="From" lines={[sender?.name, sender?.address, sender?.email]} />
        <Address heading="To" lines={[name, email === name ? undefined : email]} />
      </div>
      {currencies.length === 0 && <p>Nothing was billed or paid on these days, and nothing is owed.</p>}
      {currencies.map(({ currency, opening, lines, closing, unpaid }) => (
        <section
          key={currency}
          aria-label={currency}
          className="flex flex-col gap-4 print:block print:space-y-4"
        >
          <div className="rounded-lg border">
            <Table
              dense
              label={`Statement in ${currency}`}
              columns={LINES}
              rows={[{ date: from, description: "Opening balance", balance: opening }, ...lines]}
              rowKey={(_, index) => index}
            />
          </div>
          <p className="flex flex-wrap items-baseline justify-end gap-x-4 px-4">
            Owed on {formatDay(to)}
            <Money amount={closing} className="font-semibold text-xl" />
          </p>
          {unpaid.length > 0 && (
            <div className="rounded-lg border">
              <Table
                dense
                label={`Unpaid in ${currency}`}
                columns={UNPAID}
                rows={unpaid}
                rowKey={(_, index) => index}
              />
            </div>
          )}
        </section>
      ))}
    </article>
  );
}

function Address({ heading, lines }: { heading: string; lines: (string | undefined)[] }) {
  const [first, ...rest] = lines.filter(Boolean);
  if (!first) return null;
  return (
    <div className="min-w-0 max-w-64 text-sm">
      <p className="text-faint text-xs">{heading}</p>
      <p className="font-medium">
        <bdi>{first}</bdi>
      </p>
      <p className="whitespace-pre-line text-muted">{rest.join("\n")}</p>
    </div>
  );
}
