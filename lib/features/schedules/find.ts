import { eq } from "drizzle-orm";
import { schedules } from "@/db/schema";
import { onlyOne } from "@/lib/books/ambiguous";
import { fitsName, foldName, withoutArticle } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { findSchedule, type ScheduleRow } from "./rows";

const NAMES_THE_CHASE =
  /^(automatic |standing |overdue )?(chase|chasing|reminders?|overdue|overdue invoices)$/;

/** By its id or its counterparty. Of several that fit, those that `suits` are meant. */
export async function scheduleCalled(
  shop: Shop,
  typed: string,
  suits: (row: ScheduleRow) => boolean,
): Promise<ScheduleRow> {
  const byId = await shop.store.read((q) => findSchedule(q, shop, typed));
  if (byId) return byId;
  const all = await shop.store.read((q) =>
    q.select().from(schedules).where(eq(schedules.account, shop.account)).orderBy(schedules.createdAt),
  );
  const bills = all.filter(({ kind }) => kind !== "chase");
  const ways = [
    bills.filter(
      (row) => row.target === typed.toLowerCase() || foldName(row.counterparty) === foldName(typed),
    ),
    all.filter(({ kind }) => kind === "chase" && NAMES_THE_CHASE.test(withoutArticle(typed))),
    bills.filter(({ counterparty }) => fitsName(typed, counterparty)),
  ];
  const fitting = ways.find((rows) => rows.length > 0) ?? [];
  const running = fitting.filter(({ status }) => status !== "ended");
  const meant = [fitting.filter(suits), running].find((rows) => rows.length > 0) ?? fitting.slice(-1);
  return (
    onlyOne(meant, typed, "schedules", ({ id, summary }) => `${summary} (${id})`) ??
    fail(
      "not_found",
      `No schedule is for "${typed}". schedule_list shows them all, and "chase" names the reminders.`,
    )
  );
}
