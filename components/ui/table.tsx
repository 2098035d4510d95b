import type { ReactNode } from "react";
import { cx } from "./cx";

export type Column<Row> = {
  header: string;
  cell(row: Row): ReactNode;
  /** Right-aligned, on one line, in figures of equal width. */
  numeric?: boolean;
  /** Left out where the table itself is narrower than this: 28, 36 or 48 rem. */
  from?: keyof typeof FROM;
  className?: string;
};

const FROM = { sm: "@max-md:hidden", md: "@max-xl:hidden", lg: "@max-3xl:hidden" };

type Props<Row> = {
  /** Names the table for a screen reader. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey(row: Row, index: number): string | number;
  /** Makes the first cell a button that covers its row. Controls in other cells need `relative`. */
  onOpen?(row: Row): void;
  dense?: boolean;
};

export function Table<Row>({ label, columns, rows, rowKey, onOpen, dense }: Props<Row>) {
  const classOf = (column: Column<Row>) =>
    cx(
      "px-2 first:pl-4 last:pr-4 @xl:px-3",
      column.numeric ? "whitespace-nowrap text-right tabular-nums" : "text-left",
      column.from && FROM[column.from],
    );
  return (
    <div tabIndex={onOpen ? undefined : 0} className="@container relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className="w-full text-sm">
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.header}
                scope="col"
                className={cx(classOf(column), "h-9 whitespace-nowrap font-medium text-faint text-xs")}
              >
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className={cx("border-t", onOpen && "relative hover:bg-subtle")}>
              {columns.map((column, position) => (
                <td
                  key={column.header}
                  className={cx(classOf(column), column.className, dense ? "py-1.5" : "py-2.5")}
                >
                  {onOpen && position === 0 ? (
                    <button
                      type="button"
                      onClick={() => onOpen(row)}
                      className="block w-full text-left outline-none after:absolute after:inset-0 focus-visible:after:outline-2 focus-visible:after:outline-accent-ink focus-visible:after:-outline-offset-2"
                    >
                      {column.cell(row)}
                    </button>
                  ) : (
                    column.cell(row)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
