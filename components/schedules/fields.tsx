import { useState } from "react";
import { INTERVALS, MOST_PAYOUTS, type ScheduleDetail, type ScheduleKind } from "@/lib/shared/schedule";
import type { Day } from "@/lib/shared/time";
import { Input, Select, TextArea } from "../ui/field";
import type { Fields } from "../ui/form";

// The fields that a new schedule and a change to one share.

type Props = { kind: ScheduleKind; today: Day; now?: ScheduleDetail["editable"] };

export function TermsFields({ kind, today, now }: Props) {
  const [every, setEvery] = useState(now ? (now.every ?? "") : "month");
  if (kind === "chase") {
    return (
      <>
        <Input
          label="Days late"
          name="after_days"
          hint="A reminder goes that many days after the due date."
          defaultValue={now?.after_days?.join(", ") ?? "3, 7, 14"}
          className="col-span-2"
          required
        />
        <TextArea
          label="Never chase"
          name="except"
          hint="One name or email address a line."
          defaultValue={now?.except?.join("\n")}
          className="col-span-2"
        />
      </>
    );
  }
  const needsEnd = kind === "payout" || now?.times !== undefined;
  return (
    <>
      {(!now || now.amount) && (
        <Input
          label="Amount"
          name="amount"
          hint="Each time"
          defaultValue={now?.amount}
          inputMode="decimal"
          autoComplete="off"
          required
        />
      )}
      <Select label="How often" name="every" value={every} onChange={({ target }) => setEvery(target.value)}>
        {!now?.every && <option value="">Once</option>}
        {Object.entries(INTERVALS).map(([value, words]) => (
          <option key={value} value={value}>
            {words.replace("every", "Every")}
          </option>
        ))}
      </Select>
      <Input
        label={now ? "Next date" : every ? "First date" : "Date"}
        name="start_date"
        type="date"
        min={today}
        defaultValue={now?.start_date ?? today}
        required
      />
      {every && (
        <Input
          label={now ? "Times to go" : "Times"}
          name="times"
          type="number"
          min={1}
          max={kind === "payout" ? MOST_PAYOUTS : undefined}
          hint={
            kind === "payout" ? `At most ${MOST_PAYOUTS}` : needsEnd ? undefined : "Empty: until you stop it"
          }
          defaultValue={now?.times}
          required={needsEnd}
        />
      )}
      {kind === "invoice" && (
        <Input
          label="Days to pay"
          name="due_in_days"
          type="number"
          min={0}
          hint="0 is on receipt"
          defaultValue={now?.due_in_days ?? 14}
          required
        />
      )}
    </>
  );
}

/** The form's fields as a tool's arguments. */
export function argumentsOf(kind: ScheduleKind, fields: Fields): object {
  if (kind !== "chase") return fields;
  const except = (fields.except ?? "").split("\n").map((line) => line.trim());
  return { ...fields, except: except.filter(Boolean) };
}
