import { Check, CircleQuestionMark, Database, type LucideIcon, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Action, Card, Channel, Source } from "@/lib/shared/action";
import { EVIDENCE_HASH_LABEL } from "@/lib/shared/evidence";
import { cx } from "../ui/cx";
import { Fact, Facts } from "../ui/facts";

const CHANNELS: Record<Channel, string> = {
  chat: ", in chat",
  mcp: ", over MCP",
  http: ", over the HTTP API",
  page: ", from a page",
  schedule: ", on a schedule",
  worker: "",
};

const SOURCES: Record<Source, { words: string; icon: LucideIcon; colour: string }> = {
  merchant: { words: "typed in the chat", icon: Check, colour: "text-good" },
  records: { words: "from the records", icon: Database, colour: "text-faint" },
  outside: { words: "from an outsider's text", icon: TriangleAlert, colour: "text-bad" },
  nowhere: { words: "not typed, and in no record", icon: CircleQuestionMark, colour: "text-warn" },
};

type Props = { action: Action; brief?: boolean /** A batch's rows. */; children?: ReactNode };

/** Which payment or invoice, who asked and in what words, where the values came from, and the rule. */
export function CardDetails({ action, brief, children }: Props) {
  const { lines, words, sources, batch, part_of, approvals } = action;
  // A batch's rows have a table of their own.
  const table = batch ? undefined : action.table;
  return (
    <>
      {(lines.length > 0 || batch || part_of) && (
        <Facts>
          {batch && (
            <Fact label="Rows">
              {batch.count.toLocaleString("en-US")}
              {batch.left_out > 0 && `, and ${batch.left_out.toLocaleString("en-US")} left out`}
            </Fact>
          )}
          {batch?.retry_of && (
            <Fact label="Second try">
              Of rows that <CardLink id={batch.retry_of}>an earlier batch</CardLink> did not send
            </Fact>
          )}
          {part_of && (
            <Fact label="Part of">
              <CardLink id={part_of.action_id}>A batch</CardLink>, as row {part_of.row}
            </Fact>
          )}
          {lines.map(({ label, value }) => (
            <Fact key={`${label} ${value}`} label={label}>
              {label === EVIDENCE_HASH_LABEL ? (
                <Evidence hash={value} kept={action.status === "pending"} />
              ) : (
                <Text value={value} />
              )}
            </Fact>
          ))}
        </Facts>
      )}
      {table && table.rows.length > 0 && <CardTable table={table} />}
      {children}
      <Facts className={brief || batch || table?.rows.length ? undefined : "border-t pt-3"}>
        <Fact label="Asked by">
          {action.requested_by}
          {CHANNELS[action.channel]}
          {action.requester_revoked && (
            <span className="block font-medium text-warn">That key has been revoked since it asked.</span>
          )}
          {words && <q className="block text-muted">{words}</q>}
        </Fact>
        {sources && (
          <Fact label="Sources">
            <span className="flex flex-wrap gap-x-4">
              {sources.amount && <SourceOf what="Amount" source={sources.amount} />}
              <SourceOf what="Name" source={sources.counterparty} />
            </span>
          </Fact>
        )}
        {!brief && <Fact label="Rule">{action.rule}</Fact>}
        {approvals.given.length > 0 &&
          ["pending", "cancelled", "expired"].includes(action.status) &&
          !part_of && (
            <Fact label="Approved by">
              {approvals.given.join(" and ")}{" "}
              <span className="text-faint">
                · {approvals.given.length} of {approvals.needed}
              </span>
            </Fact>
          )}
      </Facts>
    </>
  );
}

/** Whoever confirms can see the very file that would be sent. */
function Evidence({ hash, kept }: { hash: string; kept: boolean }) {
  return (
    <>
      <span className="block break-all font-mono text-xs leading-5">{hash}</span>
      {kept && (
        <a href={`/api/evidence/${encodeURIComponent(hash)}`} download className="link">
          Download the file
        </a>
      )}
    </>
  );
}

function CardLink({ id, children }: { id: string; children: string }) {
  return (
    <Link href={`/approvals/${id}`} prefetch={false} className="link">
      {children}
    </Link>
  );
}

function SourceOf({ what, source }: { what: string; source: Source }) {
  const { words, icon: Icon, colour } = SOURCES[source];
  const doubtful = source === "outside" || source === "nowhere";
  return (
    <span className={cx("flex gap-1.5", doubtful && `font-medium ${colour}`)}>
      <Icon className={cx("mt-0.75 size-3.5 shrink-0", colour)} />
      {what} {words}
    </span>
  );
}

const ADDRESS = / (<[^<>\s]+@[^<>\s]+>)$/;

/** The same characters, with the address after a name set apart so that it wraps as one piece. */
function Text({ value = "" }: { value?: string }) {
  const [name, address] = value.split(ADDRESS);
  return (
    <>
      {name} {address && <span className="wrap-anywhere inline-block font-normal text-muted">{address}</span>}
    </>
  );
}

const FIGURE = /^([-−]?\D{0,4}[\d,.]+%?( days?)?)?$/;

/** In a narrow card a row is a block: its first cell, then the others with their column's name. */
function CardTable({ table: { columns, rows } }: { table: NonNullable<Card["table"]> }) {
  const classOf = (column: number) =>
    cx(
      "align-top @lg:px-2 @lg:py-1.5 @lg:first:pl-3 @lg:last:pr-3",
      column > 0 && rows.every((row) => FIGURE.test(row[column] ?? ""))
        ? "whitespace-nowrap tabular-nums @lg:text-right"
        : "wrap-anywhere text-left @lg:min-w-30",
    );
  return (
    <div className="@container overflow-clip rounded-lg border">
      <table className="w-full text-sm">
        <thead className="border-b bg-subtle text-faint text-xs @max-lg:hidden">
          <tr>
            {columns.map((name, column) => (
              <th key={name} scope="col" className={cx("font-medium", classOf(column))}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row, position) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a card's rows never change, and two may be alike
            <tr key={position} className="flex-wrap gap-x-4 gap-y-0.5 px-3 py-2 @max-lg:flex">
              {columns.map((name, column) => (
                <td
                  key={name}
                  className={cx(classOf(column), column === 0 && "@max-lg:w-full @max-lg:font-medium")}
                >
                  {column > 0 && <span className="text-faint @lg:hidden">{name} </span>}
                  <Text value={row[column]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
