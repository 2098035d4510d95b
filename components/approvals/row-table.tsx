import type { ReactNode } from "react";
import type { Amount } from "@/lib/shared/money";
import { FilterInput } from "../filters/filter-input";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";

export type TableRow = {
  key: string;
  number: number;
  title: string;
  amount: Amount | null;
  /** It will not go, or did not. */
  unsent: boolean;
  badge?: ReactNode;
  details: ReactNode;
  tick?: { checked: boolean; onChange(checked: boolean): void };
};

/** A list of this many is taken in at a glance. */
export const FEW_ROWS = 6;

export function RowSearch({ value, onChange }: { value: string; onChange(value: string): void }) {
  return (
    <FilterInput
      type="search"
      label="Search the rows"
      hideLabel
      placeholder="Search the rows"
      maxLength={200}
      className="grow basis-40"
      value={value}
      onChange={onChange}
    />
  );
}

/** The rows of a batch, or the cards of a review. Each has its details beneath it, so a phone needs no columns. */
export function RowTable({ label, rows }: { label: string; rows: TableRow[] }) {
  if (rows.length === 0) return <p className="px-3 py-6 text-center text-muted text-sm">No row matches.</p>;
  return (
    <table aria-label={label} className="w-full text-sm">
      <thead className="sr-only">
        <tr>
          <th scope="col">Row</th>
          <th scope="col">What</th>
          <th scope="col">Status and amount</th>
        </tr>
      </thead>
      {rows.map(({ key, number, title, amount, unsent, badge, details, tick }) => (
        <tbody key={key} className="align-top not-last:border-b">
          <tr>
            <td className="w-px pt-2.5 pr-2.5 pl-3 text-faint tabular-nums">
              {tick ? (
                <label className="-m-2.5 flex cursor-pointer gap-2 p-2.5">
                  <input
                    type="checkbox"
                    aria-label={`Include row ${number}: ${title}`}
                    className="mt-0.5 size-4 shrink-0 max-sm:mt-0 max-sm:size-5"
                    checked={tick.checked}
                    onChange={({ target }) => tick.onChange(target.checked)}
                  />
                  {number}
                </label>
              ) : (
                number
              )}
            </td>
            <th
              scope="row"
              className={cx("wrap-anywhere pt-2.5 text-left font-medium", unsent && "text-muted")}
            >
              {title}
            </th>
            <td className="w-px pt-2.5 pr-3 pl-3">
              <span className="flex items-center justify-end gap-2">
                {badge}
                {amount && (
                  <Money
                    amount={amount}
                    className={cx("text-right font-medium @lg:min-w-20", unsent && "text-faint line-through")}
                  />
                )}
              </span>
            </td>
          </tr>
          <tr>
            <td className="@max-lg:hidden" />
            <td colSpan={3} className="wrap-anywhere pr-3 pb-2.5 @max-lg:pl-3">
              {details}
            </td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}
