import { addDays, type Day, dayOf, MINUTE_MS } from "@/lib/shared/time";
import { useNow, useSession } from "../data/session";

/** Today, where the shop is. */
export function useToday(): Day {
  return dayOf(useNow(MINUTE_MS), useSession().time_zone);
}

/** The whole month that is `offset` months from the one with `day` in it. */
export function monthOf(day: Day, offset = 0): { from: Day; to: Day } {
  const first = (months: number) => {
    const date = new Date(`${day.slice(0, 7)}-01`);
    date.setUTCMonth(date.getUTCMonth() + months);
    return date.toISOString().slice(0, 10);
  };
  return { from: first(offset), to: addDays(first(offset + 1), -1) };
}
