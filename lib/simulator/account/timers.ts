import type { Timer } from "../state";
import { type World, worldAt } from "../world";
import { clearCapture } from "./captures";
import { closeIfUnanswered } from "./disputes";
import { sendScheduled } from "./invoices";
import { expireHold } from "./orders";
import { processPayout, returnPayout } from "./payouts";
import { clearRefund } from "./refunds";
import { billSubscription } from "./subscriptions";

const ON_TIMER: Record<Timer["kind"], (world: World, id: string) => void> = {
  send_invoice: sendScheduled,
  clear_capture: clearCapture,
  clear_refund: clearRefund,
  expire_hold: expireHold,
  process_payout: processPayout,
  return_payout: returnPayout,
  bill_subscription: billSubscription,
  close_dispute: closeIfUnanswered,
};

/** Does what has fallen due, each thing at its own time. Says whether there was any. */
export function catchUp(world: World): boolean {
  const { timers } = world.state;
  let acted = false;
  for (let timer = timers[0]; timer && timer.at <= world.now; timer = timers[0]) {
    timers.shift();
    ON_TIMER[timer.kind](worldAt(world, timer.at), timer.id);
    acted = true;
  }
  return acted;
}
