import { eq } from "drizzle-orm";
import { occurrences, schedules, snoozes } from "@/db/schema";
import type { Lineage, Pair } from "./lineage";

/**
 * Keeps the series that were made, changed or stopped since the backup, and what became of their days.
 * None runs on from there, since a restore pauses them all.
 */
export async function carrySchedules(
  { present, image }: Pair,
  account: string,
  lineage: Lineage,
): Promise<void> {
  if (lineage === "earlier") return;
  const kept = await present.read(async (q) => ({
    series: await q.select().from(schedules).where(eq(schedules.account, account)),
    days: await q.select().from(occurrences).where(eq(occurrences.account, account)),
    snoozed: await q.select().from(snoozes).where(eq(snoozes.account, account)),
  }));
  await image.tx(async (q) => {
    for (const set of kept.series)
      await q.insert(schedules).values(set).onConflictDoUpdate({ target: schedules.id, set });
    for (const set of kept.days) {
      const target = [occurrences.scheduleId, occurrences.key];
      await q.insert(occurrences).values(set).onConflictDoUpdate({ target, set });
    }
    for (const set of kept.snoozed) {
      const target = [snoozes.account, snoozes.invoiceId];
      await q.insert(snoozes).values(set).onConflictDoUpdate({ target, set });
    }
  });
}
