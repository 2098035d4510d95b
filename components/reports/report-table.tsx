import Link from "next/link";
import { useState } from "react";
import { isPeriod, MEASURE_NAMES, type Report, type ReportRow } from "@/lib/shared/report";
import { FILL, Party, Stacked } from "../books/cells";
import { inWords } from "../books/words";
import { withQuery } from "../data/api";
import { Button } from "../ui/button";
import { type Column, Table } from "../ui/table";
import { COUNTED, labelOf, titleOf } from "./words";

export const formatQuantity = (quantity: number) =>
  quantity.toLocaleString("en-US", { maximumFractionDigits: 5 });

/** `first` rows, and the rest on request. */
export function ReportTable({ report, first }: { report: Report; first: number }) {
  const [open, setOpen] = useState(false);
  const { of, by, comparison } = report;
  // The chart shows the days on which nothing happened.
  const rows = report.rows.filter(
    ({ count, compared }) => count > 0 || compared?.length || !["day", "week"].includes(by),
  );
  const columns: (Column<ReportRow> | false | undefined)[] = [
    { header: inWords(by), className: FILL, cell: (row) => <Name report={report} row={row} /> },
    {
      header: `${inWords(COUNTED[of])}s`,
      numeric: true,
      from: "md",
      className: "text-muted",
      cell: ({ count }) => count.toLocaleString("en-US"),
    },
    rows.some(({ quantity }) => quantity !== undefined) && {
      header: "Quantity",
      numeric: true,
      cell: ({ quantity }) => quantity !== undefined && formatQuantity(quantity),
    },
    comparison && {
      header: "Before",
      numeric: true,
      className: "text-muted",
      cell: ({ compared = [] }) => <Stacked amounts={compared} />,
    },
    { header: MEASURE_NAMES[of], numeric: true, cell: ({ amounts }) => <Stacked amounts={amounts} /> },
  ];
  return (
    <>
      <Table
        dense={isPeriod(by) || by === "item"}
        label={titleOf(report)}
        columns={columns.filter((column) => !!column)}
        rows={open ? rows : rows.slice(0, first)}
        rowKey={(_, index) => index}
      />
      {rows.length > first && (
        <div className="flex min-h-10 items-center justify-end px-2">
          <Button size="sm" variant="ghost" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? "Show fewer" : `Show ${(rows.length - first).toLocaleString("en-US")} more`}
          </Button>
        </div>
      )}
    </>
  );
}

function Name({ report, row: { key, email, customer_id, remainder } }: { report: Report; row: ReportRow }) {
  if (remainder) return <span className="block truncate text-muted">{inWords(key.slice(1, -1))}</span>;
  const party = <Party name={labelOf(report.by, key)}>{email && !key.includes(email) && email}</Party>;
  if (!customer_id) return party;
  return (
    <Link
      href={withQuery("/customers", { customer: customer_id })}
      className="block rounded-xs hover:underline"
    >
      {party}
    </Link>
  );
}
