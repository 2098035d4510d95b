import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import { useRef, useState } from "react";
import {
  type Action,
  type BatchRow,
  type BatchSummary,
  failedRows,
  ROWS_A_PAGE,
  type RowFilter,
  type BatchRows as Rows,
} from "@/lib/shared/action";
import { formatMoney } from "@/lib/shared/money";
import { useDownload } from "../books/use-download";
import { countOf, inWords } from "../books/words";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { Badge } from "../ui/badge";
import { Button, IconButton } from "../ui/button";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { Tabs } from "../ui/tabs";
import { FEW_ROWS, RowSearch, RowTable, type TableRow } from "./row-table";
import { STATUSES } from "./status";
import { pathOf } from "./use-action";

type Props = {
  action: Action;
  batch: BatchSummary;
  unticked: number[];
  /** Left out where the rows cannot be changed. */
  onUntick?(numbers: number[]): void;
};

type View = { only?: RowFilter | "all"; search: string; page: number };

function filtersOf(action: Action, { count, left_out, flagged, progress }: BatchSummary) {
  const filters: { value: RowFilter | "all"; label: string; count?: number }[] = [
    { value: "all", label: "All", count: count + left_out },
    { value: "failed", label: "Not sent", count: failedRows(action) },
    { value: "unsettled", label: "Unfinished", count: (progress.unknown ?? 0) + (progress.submitted ?? 0) },
    { value: "flagged", label: "To check", count: action.status === "pending" ? flagged : 0 },
    { value: "left_out", label: "Left out", count: progress.left_out },
  ];
  return filters.filter(({ count }) => count);
}

/** A batch's rows: a few at first, then a page at a time, so that the card is short however long its list. */
export default function BatchRows({ action, batch, unticked, onUntick }: Props) {
  const id = action.action_id;
  const box = useRef<HTMLElement>(null);
  const [view, setView] = useState<View>({ search: "", page: 1 });
  const [open, setOpen] = useState(false);
  const isLong = batch.count + batch.left_out > FEW_ROWS;
  const filters = filtersOf(action, batch);
  // Once it has run, what went wrong comes first. A search looks at every row.
  const first =
    isLong && !view.search && action.status !== "executing" && failedRows(action) > 0 ? "failed" : "all";
  const only = filters.find(({ value }) => value === (view.only ?? first))?.value ?? "all";
  const page = only === (view.only ?? first) ? view.page : 1;
  const query = { only: only === "all" ? undefined : only, search: view.search, page };
  const rows = useApi<Rows>(withQuery(`${pathOf(id)}/rows`, query), {
    on: (event) => event.action_id === id,
  });
  const csv = useDownload(`${pathOf(id)}/rows.csv`);
  const total = rows.data?.total ?? 0;

  function turn(page: number) {
    setView({ ...view, only, page });
    // The button that was pressed goes while the page loads.
    box.current?.focus();
  }

  function toTableRow(row: BatchRow): TableRow {
    const others = unticked.filter((number) => number !== row.row);
    const checked = others.length === unticked.length;
    const goes = row.status !== "left_out";
    return {
      key: row.action_id,
      number: row.row,
      title: row.counterparty || row.summary,
      amount: row.amount,
      unsent: !goes || (onUntick && !checked) || ["failed", "cancelled", "expired"].includes(row.status),
      badge: (action.outcome || !goes) && <RowBadge row={row} done={batch.done} />,
      details: <RowDetails row={row} waits={action.status === "pending"} />,
      tick:
        onUntick && goes
          ? { checked, onChange: (on) => onUntick(on ? others : [...others, row.row]) }
          : undefined,
    };
  }

  return (
    <section
      ref={box}
      tabIndex={-1}
      aria-label="Rows"
      // In a chat, a screen reader would otherwise read out every row as it is sent.
      aria-live="off"
      className="@container scroll-mt-32 overflow-clip rounded-lg border outline-none"
    >
      {isLong && (
        <div className="flex flex-wrap gap-2 border-b p-2">
          {filters.length > 1 && (
            <Tabs
              label="Rows to show"
              options={filters}
              value={only}
              onChange={(only) => setView({ ...view, only, page: 1 })}
            />
          )}
          <RowSearch value={view.search} onChange={(search) => setView({ search, page: 1 })} />
        </div>
      )}
      <Loaded resource={rows}>
        {({ rows }) => (
          <RowTable label="Rows" rows={(open ? rows : rows.slice(0, FEW_ROWS)).map(toTableRow)} />
        )}
      </Loaded>
      {csv.error && <Notice tone="bad">{csv.error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-1 border-t bg-subtle p-1 text-muted text-sm tabular-nums">
        {total > FEW_ROWS && (
          <Button
            variant="ghost"
            size="sm"
            aria-expanded={open}
            onClick={() => {
              setOpen(!open);
              if (open) turn(1);
            }}
          >
            {open ? "Show fewer" : `Show all ${countOf(total, "row")}`}
          </Button>
        )}
        {open && (total > ROWS_A_PAGE || page > 1) && (
          <span className="flex items-center gap-1">
            <IconButton
              icon={ChevronLeft}
              label="Previous rows"
              disabled={page === 1}
              onClick={() => turn(page - 1)}
            />
            {page} of {Math.max(page, Math.ceil(total / ROWS_A_PAGE))}
            <IconButton
              icon={ChevronRight}
              label="Next rows"
              disabled={!rows.data?.next}
              onClick={() => turn(page + 1)}
            />
          </span>
        )}
        <Button
          variant="ghost"
          size="sm"
          className="ml-auto"
          aria-label="Download the rows as CSV"
          {...csv.button}
        >
          CSV
        </Button>
      </div>
    </section>
  );
}

function RowBadge({ row: { status, queued }, done }: { row: BatchRow; done: string }) {
  if (status === "left_out") return <Badge tone="warn">Left out</Badge>;
  if (queued) return <Badge>To go</Badge>;
  const own: Partial<Record<typeof status, string>> = {
    succeeded: inWords(done),
    cancelled: "Stopped",
    submitted: "At PayPal",
    unknown: "Unknown",
  };
  return <Badge tone={STATUSES[status].tone}>{own[status] ?? STATUSES[status].label}</Badge>;
}

function RowDetails({ row, waits }: { row: BatchRow; waits: boolean }) {
  const { counterparty, amount, lines, differs, warnings, status, error, outcome, unsettled } = row;
  // The name and the amount stand just above.
  const facts = lines.flatMap(({ label, value }) => {
    if (value === counterparty || value === (amount && formatMoney(amount))) return [];
    const address = value.startsWith(`${counterparty} <`) && value.endsWith(">");
    return address ? value.slice(counterparty.length + 2, -1) : `${label}: ${value}`;
  });
  const toCheck = waits ? [differs ?? [], warnings.map(({ message }) => message)].flat() : [];
  return (
    <div className="flex flex-col gap-0.5 text-xs leading-4.5">
      {facts.length > 0 && <p className="text-muted">{facts.join(" · ")}</p>}
      {toCheck.length > 0 && (
        <p className="whitespace-pre-line font-medium text-warn">{toCheck.join("\n")}</p>
      )}
      {error && <p className={status === "failed" ? "text-bad" : undefined}>{error.message}</p>}
      {(status === "submitted" || status === "unknown") && (
        <p>
          {unsettled?.look_for ?? outcome}{" "}
          <Link href={`/approvals/${row.action_id}`} prefetch={false} className="link">
            {unsettled?.can_resolve ? "Record what happened" : `Open row ${row.row}`}
          </Link>
        </p>
      )}
    </div>
  );
}
