import { iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { scheduleConcerns } from "../schedules/attention";
import type { Found } from "./source";

export async function missedOccurrences(shop: Shop): Promise<Found> {
  const items = (await scheduleConcerns(shop)).map(({ id, title, note, at, url }) => ({
    kind: "missed" as const,
    id,
    title,
    note,
    summary: `${title}: ${note}`,
    url,
    since: iso(at),
  }));
  return { items };
}
