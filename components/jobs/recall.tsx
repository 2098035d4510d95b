import { useState } from "react";
import type { Report } from "@/lib/shared/report";
import { addDays } from "@/lib/shared/time";
import { useToday } from "../books/periods";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { FilterInput } from "../filters/filter-input";
import { Suggest } from "../ui/suggest";
import { JobDialog, type JobProps } from "./job-dialog";

const USUAL_DAYS = 30;

export function Recall(props: JobProps) {
  const today = useToday();
  const [from, setFrom] = useState(addDays(today, -USUAL_DAYS));
  const [to, setTo] = useState(today);
  const path =
    from && to && from <= to ? withQuery("/api/report", { of: "sales", by: "item", from, to }) : null;
  const sold = useApi<Report>(path, { on: () => false }).data?.rows.filter(({ remainder }) => !remainder);
  return (
    <JobDialog
      {...props}
      title="Recall an item"
      description="Refunds it, with its tax, to everyone who bought it in those days. You see the list first."
      tool="batch_create"
      submit="Review refunds"
      argumentsOf={(fields) => ({ ...fields, kind: "refund" })}
    >
      <Suggest
        label="Item"
        name="item"
        options={(sold ?? []).map(({ key, quantity }) => ({
          value: key,
          note: quantity ? `${quantity} sold` : undefined,
        }))}
        hint={
          sold?.length === 0
            ? "No payment of those days lists an item."
            : "PayPal refunds for 180 days after a sale."
        }
        maxLength={254}
        className="col-span-2"
        required
        data-autofocus
      />
      <FilterInput
        type="date"
        label="Sold from"
        name="from"
        value={from}
        onChange={setFrom}
        max={today}
        required
      />
      <FilterInput type="date" label="Until" name="to" value={to} onChange={setTo} max={today} required />
    </JobDialog>
  );
}
