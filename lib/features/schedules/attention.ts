import { and, eq, ne } from "drizzle-orm";
import { schedules } from "@/db/schema";
import { PAUSE_REASONS } from "@/lib/shared/schedule";
import { formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { openOccurrences } from "./occurrences";

export type ScheduleConcern = {
  /** The same for as long as the matter stands, and never used for another. */
  id: string;
  /** `missed` is over three days late or fell in a pause, `held` may not go by itself, and `failed` was tried. */
  kind: "missed" | "held" | "failed" | "paused";
  title: string;
  note: string;
  /** When it came to need a person. */
  at: number;
  /** The page with its fix. */
  url: string;
  scheduleId: string;
};

export const urlOf = ({ url }: Shop, scheduleId: string) => `${url}/schedules?schedule=${scheduleId}`;

/**
 * What schedules need of a person, oldest first: each occurrence that is neither sent nor skipped, and each
 * series that PayPilot has paused. A `failed` one also has a failed action, whose channel is "schedule".
 */
export async function scheduleConcerns(shop: Shop): Promise<ScheduleConcern[]> {
  const { open, paused } = await shop.store.read(async (q) => ({
    open: await openOccurrences(q, shop),
    paused: await q
      .select()
      .from(schedules)
      .where(
        and(
          eq(schedules.account, shop.account),
          eq(schedules.status, "paused"),
          ne(schedules.pauseReason, "asked"),
        ),
      ),
  }));
  return [
    ...open.map(({ scheduleId, key, day, summary, status, reason, at }) => ({
      id: `${scheduleId} ${key}`,
      kind: status as ScheduleConcern["kind"],
      title: summary,
      note: `Not sent on ${formatDay(day)}. ${reason ?? ""}`.trim(),
      at,
      scheduleId,
    })),
    ...paused.map(({ id, summary, pauseReason, pausedAt }) => ({
      id: `${id} paused ${pausedAt}`,
      kind: "paused" as const,
      title: summary,
      note: `Paused. ${PAUSE_REASONS[pauseReason ?? "asked"]}`,
      at: pausedAt ?? 0,
      scheduleId: id,
    })),
  ]
    .map((concern) => ({ ...concern, url: urlOf(shop, concern.scheduleId) }))
    .sort((a, b) => a.at - b.at);
}
