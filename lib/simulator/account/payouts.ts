import { DAY } from "../calendar";
import { find, Refusal } from "../errors";
import { PAYOUT_FEE_MINOR, sumOf } from "../money";
import type { PayoutBatch, PayoutItem, State, Sum } from "../state";
import { noteMovement, randomText, schedule, type World } from "../world";
import { CODES, post } from "./ledger";

const CLAIM_WINDOW_MS = 30 * DAY;
const MAX_ITEM_MINOR = 2_000_000;

type NewItem = Sum & Pick<PayoutItem, "email" | "note" | "senderItemId">;

export const itemsOf = (state: State, batch: PayoutBatch) =>
  batch.itemIds.map((id) => find(state.payouts, id));

const costOf = (items: Sum[]): Sum => ({
  minor: sumOf(items) + items.length * PAYOUT_FEE_MINOR,
  currency: items[0]?.currency ?? "USD",
});

/** The money is set aside at once, and goes out, or comes back, when the batch is processed. */
export function createPayout(
  world: World,
  header: Pick<PayoutBatch, "senderBatchId" | "subject">,
  items: NewItem[],
): PayoutBatch {
  const { state, now } = world;
  const { minor, currency } = costOf(items);
  if (minor > (state.balances[currency] ?? 0)) {
    const message = "The balance does not cover this payout and its fees.";
    throw new Refusal(422, [], { name: "INSUFFICIENT_FUNDS", message });
  }
  const { twist } = world;
  const fate = twist === "deny" || twist === "fail" || twist === "unclaim" ? twist : undefined;
  const holdId = post(world, { code: CODES.payoutHold, minor: -minor, currency }).id;
  const batchId = randomText(world, 13);
  const itemIds = items.map((item) => {
    const id = randomText(world, 13);
    state.payouts[id] = { id, batchId, status: "PENDING", fee: PAYOUT_FEE_MINOR, ...item };
    noteMovement(world, { kind: "payout", id, sourceId: batchId, ...item });
    return id;
  });
  const batch: PayoutBatch = { id: batchId, status: "PENDING", ...header, itemIds, fate, holdId, at: now };
  state.batches[batchId] = batch;
  schedule(world, "process_payout", batchId, now + world.payoutDelayMs);
  world.emit("PAYMENT.PAYOUTSBATCH.PROCESSING", "payouts", batchId);
  return batch;
}

function end(world: World, item: PayoutItem, status: PayoutItem["status"], event: string, error?: string) {
  Object.assign(item, { status, error, processedAt: world.now });
  world.emit(`PAYMENT.PAYOUTS-ITEM.${event}`, "payouts_item", item.id);
}

function pay(world: World, item: PayoutItem, fate: PayoutBatch["fate"]): void {
  if (fate === "deny" || fate === "fail" || item.minor > MAX_ITEM_MINOR) {
    const error =
      fate === "deny" ? "RISK_DECLINE" : fate ? "RECEIVER_ACCOUNT_LOCKED" : "TRANSACTION_LIMIT_EXCEEDED";
    item.fee = 0;
    end(world, item, "FAILED", "FAILED", error);
    return;
  }
  const row = { code: CODES.payout, minor: -item.minor, currency: item.currency, fee: -item.fee };
  item.transactionId = post(world, row).id;
  if (fate === "unclaim" || world.state.unregistered.includes(item.email.toLowerCase())) {
    schedule(world, "return_payout", item.id, world.now + CLAIM_WINDOW_MS);
    end(world, item, "UNCLAIMED", "UNCLAIMED", "RECEIVER_UNREGISTERED");
  } else end(world, item, "SUCCESS", "SUCCEEDED");
}

export function processPayout(world: World, id: string): void {
  const batch = find(world.state.batches, id);
  const items = itemsOf(world.state, batch);
  for (const item of items) {
    pay(world, item, batch.fate);
    // The release names the payout, and is no return of it.
    post(world, {
      code: CODES.payoutRelease,
      ...costOf([item]),
      relatedId: item.transactionId ?? batch.holdId,
    });
  }
  batch.status = batch.fate === "deny" ? "DENIED" : "SUCCESS";
  batch.completedAt = world.now;
  world.emit(`PAYMENT.PAYOUTSBATCH.${batch.status}`, "payouts", id);
}

export function returnPayout(world: World, id: string, event = "RETURNED"): void {
  const item = find(world.state.payouts, id);
  if (item.status !== "UNCLAIMED") return;
  const { minor, currency, fee, transactionId } = item;
  post(world, { code: CODES.payoutReturn, minor, currency, fee, relatedId: transactionId });
  end(world, item, "RETURNED", event, item.error);
}

function checkUnclaimed({ status }: PayoutItem): void {
  if (status === "UNCLAIMED") return;
  const name = status === "RETURNED" ? "ITEM_ALREADY_CANCELLED" : "ITEM_INCORRECT_STATUS";
  throw new Refusal(400, [], { name, message: `The item is ${status}, not UNCLAIMED.` });
}

export function cancelPayout(world: World, item: PayoutItem): void {
  checkUnclaimed(item);
  returnPayout(world, item.id, "CANCELED");
  noteMovement(world, { ...item, kind: "payout_cancel", sourceId: item.batchId });
}

export function claimPayout(world: World, item: PayoutItem): void {
  checkUnclaimed(item);
  end(world, item, "SUCCESS", "SUCCEEDED");
}
