import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { intent } from "@/lib/engine/intent";
import type { Operation } from "@/lib/engine/operation";
import { defineTool, type Wanted } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";
import { addDays, dayOf, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { amount, day, handle, repeat, text, wholeNumber } from "../common/arguments";
import { nameOf } from "../common/card-words";
import { objectionTo } from "../invoices/operations/remind";
import { chaseArguments, timingArguments } from "./arguments";
import { askToApprove } from "./ask";
import { firstNotDue } from "./calendar";
import { askToEdit } from "./edit";
import { scheduleCalled } from "./find";
import { openOccurrences } from "./occurrences";
import { pauseSchedule, snoozeInvoice, stopSchedule } from "./operations/adjust";
import { asExisting } from "./operations/approve";
import { pauseRevoked } from "./pausing";
import { requireTerms, type ScheduleRow } from "./rows";
import { askToSend, askToSkip } from "./send-or-skip";

const LONGEST_SNOOZE_DAYS = 365;

const input = z.strictObject({
  schedule: handle.optional().describe('Its id, its customer or vendor, or "chase"'),
  change: z.enum(["pause", "resume", "skip", "stop", "send", "edit", "snooze"]),
  date: text(10)
    .refine(
      (typed) => typed === "next" || day.safeParse(typed).success,
      'is not "next" or a real date in the form YYYY-MM-DD',
    )
    .optional()
    .describe('Which one to skip or send, or "next"; the last day of a snooze'),
  invoice: handle.optional(),
  amount: amount.optional(),
  due_in_days: wholeNumber(0, 3650).optional(),
  ...timingArguments,
  ...chaseArguments,
  repeat,
});

type Args = z.output<typeof input>;

export const scheduleChange = defineTool({
  name: "schedule_change",
  title: "Change a schedule",
  description:
    "Change a recurring or later invoice or payout, or automatic chasing. send is for a missed one, snooze for one invoice's chasing.",
  examples: [
    { say: "Pause the automatic reminders", args: { schedule: "chase", change: "pause" } },
    { say: "Stop the recurring invoice to {client}", args: { schedule: "{client}", change: "stop" } },
    {
      say: "Skip the next scheduled payout to {vendor}",
      args: { schedule: "{vendor}", change: "skip", date: "next" },
    },
    { say: "Send the missed retainer to {client}", args: { schedule: "{client}", change: "send" } },
    { say: "Resume the standing order for {vendor}", args: { schedule: "{vendor}", change: "resume" } },
    {
      say: "Make {client}'s retainer $915 a quarter from 1 July 2025, 4 more times, due in 10 days",
      args: {
        schedule: "{client}",
        change: "edit",
        amount: "915",
        every: "quarter",
        start_date: "2025-07-01",
        times: 4,
        due_in_days: 10,
      },
    },
    {
      say: "Change the chasing to 5 and 20 days late, leaving out {client}",
      args: { schedule: "chase", change: "edit", after_days: [5, 20], except: ["{client}"] },
    },
    {
      say: "They promised to pay {invoice} by 9 May 2025, so snooze it",
      args: { change: "snooze", invoice: "{invoice}", date: "2025-05-09" },
    },
  ],
  effect: "waits",
  input,

  async prepare({ shop }, args) {
    const { schedule, change, date, invoice, repeat: _, ...edits } = args;
    refuseUnused(args, Object.keys(edits));
    if (change === "snooze") return askToSnooze(shop, args);
    if (!schedule)
      fail(
        "invalid_arguments",
        'Say which one: give "schedule", as its id, its customer or vendor, or "chase".',
      );
    await pauseRevoked(shop);
    const row = await scheduleCalled(shop, schedule, await suiting(shop, args));
    if (change === "send") return askToSend(shop, row, { date, invoice });
    if (change === "skip") return askToSkip(shop, row, { date, invoice });

    const wanted = { pause: "paused", resume: "active", stop: "ended", edit: undefined }[change];
    if (row.status === wanted) {
      const notice = `It is ${wanted} already: ${row.summary}.`;
      return { result: { schedule_id: row.id, status: wanted, notice } };
    }
    if (row.status === "ended")
      fail("wrong_status", `This schedule has ended: ${row.summary}. Ask for a new one.`);
    if (change === "edit") return askToEdit(shop, row, edits);
    if (change === "resume") return askToResume(shop, row);
    const { id, summary, counterparty } = row;
    return asking(change === "pause" ? pauseSchedule : stopSchedule, id, { id, summary, counterparty });
  },
});

function asking<Plan>(operation: Operation<Plan>, target: string, plan: Plan): Wanted {
  return intent({ operation, target, amount: null, draft: async () => ({ plan }) });
}

/** "Pause until March" must not become a pause without an end. */
function refuseUnused({ change, date, invoice }: Args, edits: string[]): void {
  const picks = ["send", "skip", "snooze"].includes(change);
  const [unused] = [
    ...(change === "edit" ? [] : edits),
    ...(picks ? [] : [date && "date", invoice && "invoice"]),
  ].filter(Boolean);
  if (unused) fail("invalid_arguments", `The change "${change}" takes no "${unused}".`);
}

/** Which of one counterparty's series a change can be meant for. */
async function suiting(shop: Shop, { change }: Args): Promise<(row: ScheduleRow) => boolean> {
  if (change !== "send" && change !== "skip")
    return ({ status }) => (change === "resume" ? status === "paused" : status !== "ended");
  const open = new Set(
    (await shop.store.read((q) => openOccurrences(q, shop))).map(({ scheduleId }) => scheduleId),
  );
  return ({ id, status }) => open.has(id) || (change === "skip" && status !== "ended");
}

function askToResume(shop: Shop, row: ScheduleRow): Wanted {
  const from = row.nextDay && row.nextDay > firstNotDue(shop) ? row.nextDay : firstNotDue(shop);
  return askToApprove(shop, requireTerms(shop, row), { from, existing: asExisting(row, true) });
}

async function askToSnooze(shop: Shop, { invoice: typed, date: until }: Args): Promise<Wanted> {
  if (!typed || !until || until === "next")
    fail(
      "invalid_arguments",
      'A snooze needs "invoice", and "date" for the last day on which it is left alone.',
    );
  const today = dayOf(shop.now(), shop.timeZone);
  if (until < today || until > addDays(today, LONGEST_SNOOZE_DAYS))
    fail("invalid_date", `A snooze ends between today, ${formatDay(today)}, and a year from now.`);
  const invoice = await findInvoice(shop, typed);
  const objection = objectionTo(invoice);
  if (objection) fail(objection.code, objection.message);
  const { id, number, customer } = invoice;
  return asking(snoozeInvoice, `${id} ${until}`, {
    invoiceId: id,
    number,
    customer: nameOf(customer),
    until,
  });
}
