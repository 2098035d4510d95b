import { randomBytes } from "node:crypto";
import { withLock } from "../audit/chain";
import { firstNotDue } from "../features/schedules/calendar";
import { startSchedule } from "../features/schedules/operations/approve";
import type { Terms } from "../features/schedules/terms";
import { PAYPILOT } from "../shared/caller";
import { addDays, dayOf } from "../shared/time";
import type { Shop } from "../shop";

const usd = (minor: number) => ({ minor, currency: "USD" });

/** A retainer from the 1st of next month, and a chase, as if they had been approved before the visitor came. */
export function seedSampleSchedules(shop: Shop): Promise<void> {
  const today = dayOf(shop.now(), shop.timeZone);
  const start = `${addDays(`${today.slice(0, 8)}01`, 31).slice(0, 8)}01`;
  const retainer: Terms = {
    kind: "invoice",
    invoice: {
      customer: { name: "Bluebird Café", email: "owner@bluebirdcafe.example" },
      items: [{ name: "Monthly retainer: replacing the café's cups", quantity: "1", unitPrice: usd(24_000) }],
      cc: [],
      allowPartial: false,
      tax: usd(0),
      total: usd(24_000),
    },
    dueInDays: 14,
    when: { start, every: "month" },
  };
  const except = [{ name: "Harbor Hotel", email: "purchasing@harborhotel.example" }];
  const chase: Terms = { kind: "chase", afterDays: [3, 7, 14], except };

  return withLock(shop, async (tx) => {
    for (const [terms, from] of [
      [retainer, start],
      [chase, firstNotDue(shop)],
    ] as const) {
      const id = `sch_${randomBytes(12).toString("hex")}`;
      const { summary } = await startSchedule({ tx, shop, actionId: null, approvers: [PAYPILOT] }, id, {
        terms,
        from,
      });
      await tx.log({
        event: "schedule.approved",
        actor: PAYPILOT.name,
        summary: `The sample shop came with the schedule: ${summary}.`,
        details: { schedule_id: id, terms },
      });
    }
  });
}
