import type { DisputeRow } from "@/lib/books/types";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { RecordBadge } from "./badges";
import { FILL, Party, WhenNarrow } from "./cells";
import { inWords } from "./words";

const COLUMNS: Column<DisputeRow>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ customer, reason, message, respond_by, outcome }) => (
      <>
        <Party name={customer}>{reason && inWords(reason)}</Party>
        {message && <span className="mt-1 line-clamp-3 text-muted text-xs">“{message}”</span>}
        {outcome && <span className="mt-1 block text-xs">{outcome}</span>}
        {respond_by && (
          <span className="mt-1 block text-xs">
            Respond by <Time at={respond_by} dateOnly />
          </span>
        )}
      </>
    ),
  },
  { header: "Status", from: "sm", cell: ({ status }) => <RecordBadge status={status} /> },
  {
    header: "Amount",
    numeric: true,
    cell: ({ amount, status }) => (
      <>
        <Money amount={amount} className="font-medium" />
        <WhenNarrow>
          <RecordBadge status={status} />
        </WhenNarrow>
      </>
    ),
  },
];

export function DisputeTable(props: { rows: DisputeRow[]; onOpen(dispute: DisputeRow): void }) {
  return <Table label="Disputes" columns={COLUMNS} rowKey={({ id }) => id} {...props} />;
}
