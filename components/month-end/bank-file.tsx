import { useState } from "react";
import { BANK_LINES_A_PART, type BankFormat, type DateOrder } from "@/lib/shared/report";
import type { Day } from "@/lib/shared/time";
import { useDownload } from "../books/use-download";
import { countOf } from "../books/words";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Select } from "../ui/field";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";

const FORMATS: Record<BankFormat, string> = { bank: "Xero", quickbooks: "QuickBooks" };
const DATE_ORDERS: Record<DateOrder, string> = {
  ymd: "Year-month-day",
  dmy: "Day/month/year",
  mdy: "Month/day/year",
};

type Props = { from: Day; to: Day; currencies: string[] };

/** One currency's balance as a bank statement, in parts where it is too long for one import. */
export function BankFile({ from, to, currencies }: Props) {
  const [chosen, setChosen] = useState({ format: "bank", date_order: "ymd", currency: "", part: "1" });
  const { format, date_order } = chosen;
  const currency = currencies.includes(chosen.currency) ? chosen.currency : currencies[0];
  const { data: size, error } = useApi<{ lines: number; parts: number }>(
    withQuery("/api/month-end/bank", { from, to, currency }),
  );
  const parts = size && size.parts > 1 ? Array.from({ length: size.parts }, (_, n) => `${n + 1}`) : [];
  const part = parts.includes(chosen.part) ? chosen.part : parts[0];
  const file = useDownload(withQuery("/api/month-end.csv", { from, to, format, currency, date_order, part }));
  const select = (
    label: string,
    name: keyof typeof chosen,
    value: string | undefined,
    options: string[][],
  ) => (
    <Select
      label={label}
      className="sm:w-40"
      value={value}
      onChange={({ target }) => setChosen({ ...chosen, [name]: target.value })}
    >
      {options.map(([option, text = option]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </Select>
  );

  return (
    <Panel
      title="Bank file"
      description="For your accounts: one currency, with each fee on a line of its own."
    >
      <div className="flex flex-col gap-3">
        <div className="grid grid-cols-2 items-end gap-3 sm:flex sm:flex-wrap">
          {select("For", "format", format, Object.entries(FORMATS))}
          {select("Dates", "date_order", date_order, Object.entries(DATE_ORDERS))}
          {currencies.length > 1 &&
            select(
              "Currency",
              "currency",
              currency,
              currencies.map((code) => [code]),
            )}
          {part &&
            select(
              "Part",
              "part",
              part,
              parts.map((each) => [each, `${each} of ${parts.length}`]),
            )}
          <Button className="col-span-2" disabled={!size?.lines} {...file.button}>
            Download bank file
          </Button>
        </div>
        <p className="text-faint text-sm">
          {!size && (error?.message ?? "Counting its lines…")}
          {size &&
            (size.lines > 0 ? `${countOf(size.lines, "line")}.` : `No ${currency} moved on these days.`)}
          {part &&
            ` One import takes ${BANK_LINES_A_PART}, so download and import each of the ${parts.length} parts.`}
        </p>
        {file.error && (
          <Notice tone="bad" title="The bank file could not be made" onDismiss={file.dismiss}>
            {file.error.message}
          </Notice>
        )}
      </div>
    </Panel>
  );
}
