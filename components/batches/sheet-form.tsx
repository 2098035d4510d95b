import { useState } from "react";
import type { ToolCall } from "@/lib/shared/action";
import { type BatchKind, type FilePreview, NO_COLUMN } from "@/lib/shared/batches";
import { CURRENCIES } from "@/lib/shared/money";
import { callTool } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Checkbox, Input, Select } from "../ui/field";
import { type Fields, Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { type Column, Table } from "../ui/table";

type Props = { kind: BatchKind; preview: FilePreview; onAsked(call: ToolCall): void };

type Row = FilePreview["first_rows"][number];

/** A sheet's first rows, with a choice over each column of what it is. */
export function SheetForm({ kind, preview: { file, first_rows, fields: all }, onAsked }: Props) {
  const fields = all[kind];
  const [chosen, setChosen] = useState(() => new Map(fields.map(({ name, column }) => [name, column])));
  const fieldOf = (heading: string) => fields.find(({ name }) => chosen.get(name) === heading);
  const unsettled = fields.filter(({ name, doubtful }) => doubtful && !chosen.get(name));

  function choose(name: string, heading: string) {
    setChosen(
      new Map(
        [...chosen].map(([each, had]) => [
          each,
          each === name ? heading : had === heading && had !== NO_COLUMN ? undefined : had,
        ]),
      ),
    );
  }

  const { submit, busy, error } = useSubmit(async ({ currency, period, notify, repeat }: Fields) => {
    // One that is still in doubt is left unsaid, so that the server asks and nothing is assumed.
    const said = fields.filter((field) => !unsettled.includes(field));
    const columns = Object.fromEntries(said.map(({ name }) => [name, chosen.get(name) ?? NO_COLUMN]));
    onAsked(
      await callTool("batch_create", {
        kind,
        file: file.file_id,
        columns,
        currency,
        period,
        notify,
        repeat: Boolean(repeat),
      }),
    );
  });

  const columns: Column<Row>[] = file.columns.map((header, at) => ({
    header,
    cell: ({ cells }) => <span className="block max-w-56 truncate">{cells[at]}</span>,
    className: fieldOf(header) ? undefined : "text-faint",
  }));
  const [more, setMore] = useState(false);
  const shown = fields.filter(({ name, usual, column }) => more || usual || column || chosen.get(name));

  return (
    <Form onSubmit={submit} className="flex flex-col gap-4">
      <div className="overflow-clip rounded-lg border">
        <Table
          label={`The first rows of ${file.name}`}
          dense
          columns={[
            { header: "#", cell: ({ row }) => row, className: "text-faint tabular-nums" },
            ...columns,
          ]}
          rows={first_rows}
          rowKey={({ row }) => row}
        />
        {file.rows > first_rows.length && (
          <p className="border-t bg-subtle px-4 py-1.5 text-faint text-xs">
            And {(file.rows - first_rows.length).toLocaleString("en-US")} more. The card lists them all.
          </p>
        )}
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-2 font-medium">Which column is which</legend>
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
          {shown.map((field) => (
            <Select
              key={field.name}
              label={field.label}
              value={unsettled.includes(field) ? "" : (chosen.get(field.name) ?? NO_COLUMN)}
              required
              onChange={({ target }) => choose(field.name, target.value)}
            >
              {unsettled.includes(field) && <option value="">Choose…</option>}
              <option value={NO_COLUMN}>
                {kind === "refund" && field.name === "amount" ? "None: refund in full" : "None"}
              </option>
              {file.columns.map((heading) => (
                <option key={heading} value={heading}>
                  {heading}
                </option>
              ))}
            </Select>
          ))}
        </div>
        {shown.length < fields.length && (
          <button type="button" className="link mt-3 text-sm" onClick={() => setMore(true)}>
            More kinds of column
          </button>
        )}
      </fieldset>
      {kind === "tracking" && (
        <Checkbox name="notify" value="true" className="border-t pt-4 text-sm">
          Have PayPal email each number to its buyer
        </Checkbox>
      )}
      {kind !== "tracking" && (
        <div className="grid gap-3 border-t pt-4 sm:grid-cols-2">
          <Select name="currency" label="Currency of rows that name none">
            <option value="">{kind === "refund" ? "Each payment's own" : "Your usual one"}</option>
            {CURRENCIES.map((code) => (
              <option key={code}>{code}</option>
            ))}
          </Select>
          <Input
            name="period"
            label="Period (optional)"
            placeholder="2026-12"
            hint="The same row goes once in each period."
          />
          <Checkbox name="repeat" className="text-sm sm:col-span-2">
            Also send rows that went in the last 25 days, with a warning
          </Checkbox>
        </div>
      )}
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Button type="submit" variant="primary" busy={busy} className="max-sm:grow">
          Check the list
        </Button>
        <p className="text-muted text-sm">You get one card. Nothing is sent until it is confirmed.</p>
      </div>
    </Form>
  );
}
