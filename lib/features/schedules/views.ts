import { and, desc, eq, gte, inArray, lte, ne, sql } from "drizzle-orm";
import { actions, occurrences, schedules } from "@/db/schema";
import type { Queries } from "@/db/store";
import { owedInvoices } from "@/lib/books/find-invoice";
import { batches, distinct, groupBy } from "@/lib/books/lists";
import { ownFirst, toAmount, toMoney, totalsByCurrency } from "@/lib/shared/money";
import {
  NEEDS_A_PERSON,
  type Occurrence,
  PAUSE_REASONS,
  type Schedule,
  type ScheduleDetail,
  type ScheduleOverview,
  type Upcoming,
} from "@/lib/shared/schedule";
import { addDays, type Day, dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { nameOf } from "../common/card-words";
import { urlOf } from "./attention";
import { daysFrom, daysLeft, firstNotDue } from "./calendar";
import { onlyItem } from "./edit";
import { type OccurrenceRow, openOccurrences } from "./occurrences";
import { outlookOf } from "./outlook";
import { pauseRevoked } from "./pausing";
import { loadSchedule, type ScheduleRow, termsOf } from "./rows";
import { comingSteps, describeStep, readSnoozes } from "./steps";
import { amountOf, directionOf, taskSchema } from "./terms";
import { cardOf, describeBill, type Outlook } from "./words";

const PAGE_SIZE = 100;
const DAYS_AHEAD = 30;

/** The first day on which it could send anything. The days of a pause may still be waiting to be listed. */
const fromOf = ({ nextDay, resumedFrom }: ScheduleRow) =>
  nextDay && resumedFrom && resumedFrom > nextDay ? resumedFrom : nextDay;

async function toSchedule(shop: Shop, row: ScheduleRow): Promise<Schedule> {
  const { id, kind, summary, counterparty, status, pauseReason } = row;
  const terms = termsOf(shop, row);
  const from = status === "active" ? fromOf(row) : null;
  const next =
    from &&
    terms &&
    (terms.kind === "chase"
      ? (await comingSteps(shop, terms, from))[0]?.day
      : daysFrom(terms.when, from).next().value);
  return {
    schedule_id: id,
    kind,
    summary,
    counterparty,
    status,
    next_date: next || null,
    amount: terms && terms.kind !== "chase" ? toAmount(amountOf(terms)) : null,
    paused_because: status === "paused" && pauseReason ? PAUSE_REASONS[pauseReason] : undefined,
    url: urlOf(shop, id),
  };
}

/** Those that need a person first, then those that run, soonest first. */
export async function listSchedules(shop: Shop, page = 1, size = PAGE_SIZE) {
  await pauseRevoked(shop);
  const own = eq(schedules.account, shop.account);
  const rank = sql`case ${schedules.status} when 'paused' then 0 when 'active' then 1 else 2 end`;
  const { rows, count } = await shop.store.read(async (q) => ({
    rows: await q
      .select()
      .from(schedules)
      .where(own)
      .orderBy(rank, sql`coalesce(${schedules.nextDay}, '')`, desc(schedules.createdAt), schedules.id)
      .limit(size)
      .offset((page - 1) * size),
    count: (await q.select({ total: sql<number>`count(*)` }).from(schedules).where(own))[0]?.total ?? 0,
  }));
  const listed = await Promise.all(rows.map((row) => toSchedule(shop, row)));
  return { schedules: listed, count, next: page * size < count ? page + 1 : undefined };
}

/** The recurring invoices to an address, ended ones too. */
export async function schedulesBilling(shop: Shop, email: string) {
  const { account, kind, target } = schedules;
  const theirs = and(eq(account, shop.account), eq(kind, "invoice"), eq(sql`lower(${target})`, email));
  const rows = await shop.store.read((q) => q.select().from(schedules).where(theirs));
  return Promise.all(
    rows.map(async (row) => ({ ...(await toSchedule(shop, row)), createdAt: row.createdAt })),
  );
}

export async function listOpen(shop: Shop): Promise<Occurrence[]> {
  return shop.store.read(async (q) => toOccurrences(q, shop, await openOccurrences(q, shop)));
}

export async function overviewOf(shop: Shop, page = 1): Promise<ScheduleOverview> {
  const today = dayOf(shop.now(), shop.timeZone);
  const list = await listSchedules(shop, page);
  const until = addDays(today, DAYS_AHEAD);
  const coming = await upcoming(shop, today, until);
  const total = (direction: Upcoming["direction"]) => {
    const amounts = coming.flatMap((row) =>
      row.direction === direction && row.amount ? toMoney(row.amount) : [],
    );
    return ownFirst(totalsByCurrency(amounts), shop.currency).map(toAmount);
  };
  return {
    ...list,
    today,
    upcoming: {
      until,
      count: coming.length,
      rows: coming.slice(0, PAGE_SIZE),
      in: total("in"),
      out: total("out"),
    },
    open: await listOpen(shop),
    snoozed: await snoozedInvoices(shop, today),
  };
}

export async function upcoming(shop: Shop, today: Day, until: Day): Promise<Upcoming[]> {
  const { rows, dealtWith } = await shop.store.read(async (q) => ({
    rows: await q
      .select()
      .from(schedules)
      .where(
        and(
          eq(schedules.account, shop.account),
          eq(schedules.status, "active"),
          lte(schedules.nextDay, until),
        ),
      ),
    dealtWith: await q
      .select({ scheduleId: occurrences.scheduleId, day: occurrences.day })
      .from(occurrences)
      .where(and(eq(occurrences.account, shop.account), gte(occurrences.day, today))),
  }));
  const skipped = groupBy(dealtWith, ({ scheduleId }) => scheduleId);
  const coming: Upcoming[] = [];
  for (const row of rows) {
    const [terms, from, schedule_id] = [termsOf(shop, row), fromOf(row), row.id];
    if (!terms || !from) continue;
    if (terms.kind === "chase") {
      for (const step of (await comingSteps(shop, terms, from)).filter(({ day }) => day <= until)) {
        const summary = describeStep(step);
        coming.push({
          schedule_id,
          date: step.day,
          invoice: step.invoice.number,
          summary,
          direction: "none",
          amount: null,
        });
      }
      continue;
    }
    const each = { schedule_id, summary: describeBill(terms), amount: toAmount(amountOf(terms)) };
    for (const date of daysFrom(
      terms.when,
      from,
      skipped.get(row.id)?.map(({ day }) => day),
    )) {
      if (date > until) break;
      coming.push({ ...each, date, direction: directionOf(terms) });
    }
  }
  return coming.sort((a, b) => a.date.localeCompare(b.date) || a.summary.localeCompare(b.summary));
}

async function snoozedInvoices(shop: Shop, today: Day): Promise<ScheduleOverview["snoozed"]> {
  const snoozes = await shop.store.read((q) => readSnoozes(q, shop));
  return (snoozes.size > 0 ? await owedInvoices(shop) : []).flatMap(({ id, number, customer }) => {
    const until = snoozes.get(id)?.until;
    return until && until >= today ? [{ invoice: number, customer: nameOf(customer), until }] : [];
  });
}

export async function detailOf(shop: Shop, id: string, page = 1): Promise<ScheduleDetail> {
  const { row, history } = await shop.store.read(async (q) => {
    const row = await loadSchedule(q, shop, id);
    const found = await q
      .select()
      .from(occurrences)
      .where(eq(occurrences.scheduleId, id))
      .orderBy(desc(occurrences.day), occurrences.key)
      .limit(PAGE_SIZE + 1)
      .offset((page - 1) * PAGE_SIZE);
    return { row, history: await toOccurrences(q, shop, found) };
  });
  const terms = termsOf(shop, row);
  const from = row.kind === "chase" ? firstNotDue(shop) : fromOf(row);
  const outlook =
    terms && from && row.status !== "ended" ? await outlookOf(shop, terms, from, id) : undefined;
  const { lines = [], table } = outlook ? cardOf(outlook, shop.timeZone) : {};
  return {
    ...(await toSchedule(shop, row)),
    lines,
    table,
    approved_by: row.approvers,
    action_id: row.actionId,
    editable: outlook ? editableOf(outlook) : {},
    history: history.slice(0, PAGE_SIZE),
    next: history.length > PAGE_SIZE ? page + 1 : undefined,
  };
}

function editableOf({ terms, from, without }: Outlook): ScheduleDetail["editable"] {
  if (terms.kind === "chase") {
    return { after_days: terms.afterDays, except: terms.except.map(({ name, email }) => email ?? name) };
  }
  const { when } = terms;
  const price = terms.kind === "payout" ? terms.amount : onlyItem(terms)?.unitPrice;
  return {
    amount: price && toAmount(price).value,
    every: when.every,
    start_date: daysFrom(when, from, without).next().value,
    times: when.every && daysLeft(when, from, without)?.length,
    due_in_days: terms.kind === "invoice" ? terms.dueInDays : undefined,
  };
}

async function toOccurrences(q: Queries, shop: Shop, rows: OccurrenceRow[]): Promise<Occurrence[]> {
  const latest = new Map<
    string,
    Pick<typeof actions.$inferSelect, "id" | "status" | "countsUntil" | "error">
  >();
  for (const some of batches(rows)) {
    const { id, status, countsUntil, error, scheduleId, occurrence } = actions;
    const found = await q
      .select({ id, status, countsUntil, error, scheduleId, occurrence })
      .from(actions)
      .where(
        and(
          inArray(scheduleId, distinct(some.map((row) => row.scheduleId))),
          inArray(occurrence, distinct(some.map((row) => row.key))),
          ne(status, "expired"),
        ),
      )
      .orderBy(actions.seq);
    for (const action of found) {
      const ranOut = action.status === "pending" && (action.countsUntil ?? 0) <= shop.now();
      if (!ranOut) latest.set(`${action.scheduleId} ${action.occurrence}`, action);
    }
  }
  return rows.map((row) => {
    const action = latest.get(`${row.scheduleId} ${row.key}`);
    const task = taskSchema.safeParse(row.task).data;
    // A person may have sent it since, and the worker may not have written down its end yet.
    const went = action && action.countsUntil !== null && action.status !== "pending";
    const failedAgain = action?.status === "failed" && NEEDS_A_PERSON.includes(row.status);
    return {
      schedule_id: row.scheduleId,
      date: row.day,
      invoice: task?.kind === "reminder" ? task.number : undefined,
      summary: row.summary,
      status: went ? (action.status === "succeeded" ? "sent" : "released") : row.status,
      reason: went ? undefined : ((failedAgain ? action.error?.message : row.reason) ?? undefined),
      action: action && {
        action_id: action.id,
        status:
          action.status === "queued"
            ? "executing"
            : action.status === "left_out"
              ? "cancelled"
              : action.status,
      },
    };
  });
}
