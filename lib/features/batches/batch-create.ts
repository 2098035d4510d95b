import { z } from "zod";
import type { Batch } from "@/lib/engine/intent";
import { defineTool, type ToolContext } from "@/lib/engine/tool";
import { BATCH_KINDS, MAX_ROWS } from "@/lib/shared/batches";
import { fail } from "@/lib/shared/problem";
import { clip } from "@/lib/shared/text";
import { parseCurrency } from "@/lib/shared/typed-money";
import { currency, day, flag, handle, line, reference, repeat } from "../common/arguments";
import { chooseColumns, listHeadings } from "./columns";
import { FIELDS } from "./fields";
import { loadFile } from "./files";
import { readPeriod } from "./period";
import { prepareRows } from "./prepare-rows";
import { fromRecall } from "./recall";
import { readRows } from "./sheet-rows";

const input = z.strictObject({
  kind: z.enum(BATCH_KINDS),
  file: handle.optional().describe("An attached file's id"),
  rows: z
    .array(z.record(z.string(), z.unknown()))
    .max(MAX_ROWS)
    .optional()
    .describe("Without a file: each the single tool's arguments"),
  columns: z.record(z.string(), line(200)).optional().describe("Argument to heading, only if asked for"),
  item: handle.optional().describe("In place of rows: refund this to all who bought it"),
  from: day.optional(),
  to: day.optional(),
  currency: currency.optional(),
  period: reference.optional().describe("Such as 2026-12, only if stated"),
  notify: flag.optional(),
  repeat,
});

type Args = z.output<typeof input>;

export const batchCreate = defineTool({
  name: "batch_create",
  title: "Do a whole list",
  description:
    "Pay, invoice, refund or add tracking for a whole list, under one card. For an attached file give kind and file; never retype its rows.",
  examples: [
    { say: "Pay these", args: { kind: "payout", file: "file_7c1" } },
    {
      say: "Bill everyone in the attached spreadsheet for 2025-03; the sums are under Dues owing",
      args: { kind: "invoice", file: "file_7c1", period: "2025-03", columns: { amount: "Dues owing" } },
    },
    { say: "Upload the tracking numbers from this CSV", args: { kind: "tracking", file: "file_7c1" } },
    {
      say: "Add the parcels in this sheet and let each buyer know",
      args: { kind: "tracking", file: "file_7c1", notify: true },
    },
    { say: "Refund every row of the list in the file", args: { kind: "refund", file: "file_7c1" } },
    {
      say: "As one pay run, $265 to {vendor} and $318.70 to Halloran Kilns",
      args: {
        kind: "payout",
        rows: [
          { vendor: "{vendor}", amount: "265" },
          { vendor: "Halloran Kilns", amount: "318.70" },
        ],
      },
    },
    {
      say: "We are recalling the teapot: refund everyone who bought one in March 2025",
      args: { kind: "refund", item: "teapot", from: "2025-03-01", to: "2025-03-31" },
    },
  ],
  effect: "waits",
  input,

  async prepare(context, args) {
    const { item, from, to } = args;
    if ([args.file, args.rows?.length, item].filter(Boolean).length !== 1)
      fail("invalid_arguments", 'Give either "file" or "rows" or, for refunds, "item".');
    if (item ? args.kind !== "refund" : from || to)
      fail("invalid_arguments", '"item", "from" and "to" go together, and only with refunds.');
    if (args.notify && args.kind !== "tracking") fail("invalid_arguments", '"notify" is only for tracking.');
    const period = args.period && readPeriod(args.period);
    if (item) return { ...(await fromRecall(context, { item, from, to })), period, repeat: args.repeat };
    const asked = args.currency && parseCurrency(args.currency);
    const list = await (args.file
      ? fromFile(context, args, args.file, asked)
      : fromRows(context, args, asked));
    return { ...list, period, repeat: args.repeat };
  },
});

function fromRows(context: ToolContext, { kind, rows = [], columns, notify }: Args, currency?: string) {
  if (columns && Object.keys(columns).length > 0)
    fail("invalid_arguments", '"columns" is only for a "file".');
  const usual = kind === "tracking" ? undefined : currency;
  const listed = rows.map((args, index) => ({
    row: index + 1,
    args: { notify: notify || undefined, ...args, currency: args.currency || usual },
  }));
  return prepareRows(context, kind, listed);
}

async function fromFile(
  { shop, cause }: ToolContext,
  args: Args,
  id: string,
  asked?: string,
): Promise<Batch> {
  const { name, sheet } = await loadFile(shop, id);
  const columns = chooseColumns(args.kind, sheet, args.columns);
  const { rows, warnings } = readRows(args.kind, sheet, columns, { asked, own: shop.currency });
  // Code read these rows, so none is doubted as a model's would be.
  const prepared = await prepareRows(
    { shop, cause: { caller: cause.caller, channel: "page" } },
    args.kind,
    args.notify ? rows.map((row) => ({ ...row, args: { ...row.args, notify: true } })) : rows,
  );

  const used = FIELDS[args.kind].flatMap(({ name, label }) =>
    columns.has(name) ? `${label} from "${columns.get(name)}"` : [],
  );
  const unused = sheet.columns.filter((heading) => ![...columns.values()].includes(heading));
  const reading = `${used.join(", ")}.${unused.length > 0 ? ` Not used: ${listHeadings(unused)}.` : ""}`;
  return { ...prepared, warnings, file: { id, name, reading: clip(reading, 1000) } };
}
