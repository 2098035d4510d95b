import { setImmediate as yieldToRequests } from "node:timers/promises";
import { Temporal } from "temporal-polyfill";
import { withLock } from "../audit/chain";
import { expireDue } from "../engine/cancel";
import { sendQueued } from "../engine/queue";
import { reconcileDue } from "../engine/reconcile";
import { dueAt, firstNotDue } from "../features/schedules/calendar";
import { runSchedules } from "../features/schedules/run";
import type { Caller } from "../shared/caller";
import { fail } from "../shared/problem";
import { type Clock, dayOf, formatDay, MINUTE_MS } from "../shared/time";
import type { Shop } from "../shop";

const MOST_JUMPS = 24;

export type DemoClock = ReturnType<typeof createDemoClock>;

/** The time in one demo shop and its simulator. Sign-ins and a visitor's stay keep to the real one. */
export function createDemoClock(real: Clock) {
  let aheadMs = 0;
  let jumps = 0;
  let jumping: Promise<void> | undefined;
  const now = () => real() + aheadMs;
  const skipTo = (at: number) => {
    aheadMs += Math.max(0, at - now());
  };

  // In one leap the server would have been off, and every occurrence missed.
  async function liveThroughMonth(shop: Shop, caller: Caller): Promise<void> {
    const local = Temporal.Instant.fromEpochMilliseconds(now()).toZonedDateTimeISO(shop.timeZone);
    const until = local.add({ months: 1 }).epochMilliseconds;
    const nextMorning = () => dueAt(firstNotDue(shop), shop.timeZone);
    await work(shop);
    while (nextMorning() <= until) {
      skipTo(nextMorning());
      await work(shop);
      // Long enough for a payout to end.
      skipTo(now() + MINUTE_MS);
      await work(shop);
      await yieldToRequests();
    }
    skipTo(until);
    const summary = `${caller.name} moved the demo's clock to ${formatDay(dayOf(now(), shop.timeZone))}.`;
    await withLock(shop, (tx) => tx.log({ event: "demo.jumped", actor: caller.name, summary }));
  }

  return {
    now,
    aheadMs: () => aheadMs,
    /** A second click during a jump joins it. */
    jumpMonth(shop: Shop, caller: Caller): Promise<void> {
      if (jumping) return jumping;
      if (jumps === MOST_JUMPS)
        fail("shop_full", `The demo goes at most ${MOST_JUMPS} months ahead. Start it afresh to go on.`);
      jumps += 1;
      jumping = liveThroughMonth(shop, caller).finally(() => {
        jumping = undefined;
      });
      return jumping;
    },
  };
}

async function work(shop: Shop): Promise<void> {
  await expireDue(shop);
  await sendQueued(shop);
  await reconcileDue(shop);
  await runSchedules(shop);
}
