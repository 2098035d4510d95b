import { z } from "zod";
import type { Money } from "@/lib/shared/money";
import { INTERVALS, type Interval } from "@/lib/shared/schedule";

// What a series may do, as it is stored. It outlives releases, so a later one may only add optional fields.

export const INTERVAL_NAMES = Object.keys(INTERVALS) as [Interval, ...Interval[]];

const money = z.object({ minor: z.int().nonnegative(), currency: z.string() });
const discount = z.union([z.object({ percent: z.string() }), z.object({ amount: money })]);

const recurrence = z.object({
  start: z.iso.date(),
  every: z.enum(INTERVAL_NAMES).optional(),
  times: z.int().positive().optional(),
});

const invoiceTask = z.object({
  kind: z.literal("invoice"),
  // Loose, so that whatever else an invoice comes to say is sent as its card showed it.
  invoice: z.looseObject({
    customer: z.looseObject({ name: z.string().optional(), email: z.string() }),
    cc: z.array(z.string()),
    items: z.array(
      z.looseObject({
        name: z.string(),
        quantity: z.string(),
        unitPrice: money.extend({ minor: z.int() }),
        tax: z.object({ name: z.string(), percent: z.string() }).optional(),
      }),
    ),
    discount: discount.optional(),
    shipping: money.optional(),
    reference: z.string().optional(),
    note: z.string().optional(),
    allowPartial: z.boolean(),
    minimumPayment: money.optional(),
    tax: money,
    total: money,
  }),
  dueInDays: z.int().nonnegative(),
});

const payoutTask = z.object({
  kind: z.literal("payout"),
  vendor: z.object({ name: z.string(), email: z.string() }),
  amount: money,
  deal: z.string().optional(),
  memo: z.string().optional(),
});

const reminderTask = z.object({
  kind: z.literal("reminder"),
  invoiceId: z.string(),
  number: z.string(),
  note: z.string().optional(),
});

const chase = z.object({
  kind: z.literal("chase"),
  /** Rising. */
  afterDays: z.array(z.int().positive()).min(1),
  except: z.array(z.object({ name: z.string(), email: z.string().optional() })),
  note: z.string().optional(),
});

export const taskSchema = z.discriminatedUnion("kind", [invoiceTask, payoutTask, reminderTask]);

export const termsSchema = z.discriminatedUnion("kind", [
  invoiceTask.extend({ when: recurrence }),
  payoutTask.extend({ when: recurrence }),
  chase,
]);

/** What one occurrence sends. */
export type Task = z.infer<typeof taskSchema>;
export type Bill = Exclude<Task, { kind: "reminder" }>;
export type Terms = z.infer<typeof termsSchema>;
export type Chase = z.infer<typeof chase>;
export type Series = Exclude<Terms, Chase>;

export function amountOf(bill: Bill): Money {
  return bill.kind === "payout" ? bill.amount : bill.invoice.total;
}

export function personOf(bill: Bill): { name?: string; email: string } {
  return bill.kind === "payout" ? bill.vendor : bill.invoice.customer;
}

export const directionOf = ({ kind }: Bill) => (kind === "payout" ? "out" : "in");
