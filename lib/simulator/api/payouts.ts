import { z } from "zod";
import { emailField } from "../account/invoice-document";
import { cancelPayout, createPayout, itemsOf } from "../account/payouts";
import { DAY, stamp } from "../calendar";
import { find, Refusal } from "../errors";
import { decimal, positiveSum, sumOf, toValue } from "../money";
import type { PayoutBatch, PayoutItem } from "../state";
import type { World } from "../world";
import { bodyOf, type Call, link, ok, pageOf, routesUnder } from "./route";

const BASE = "/v1/payments";
const route = routesUnder(BASE, "payouts");
const BATCH_ID_LIFE_MS = 30 * DAY;

const ITEM_ERRORS: Record<string, string> = {
  RECEIVER_UNREGISTERED: "The receiver has no PayPal account.",
  RECEIVER_ACCOUNT_LOCKED: "The receiver's account is locked or closed.",
  TRANSACTION_LIMIT_EXCEEDED: "The amount is above the limit for one payout.",
  RISK_DECLINE: "PayPal declined the payout.",
};

/** Payouts alone writes `currency` for `currency_code`. */
const money = (minor: number, currency: string) => ({ currency, value: toValue(minor, currency) });
const batchLink = (rel: string, id: string) => link(rel, `${BASE}/payouts/${id}`);

export function payoutItemView(item: PayoutItem) {
  return {
    payout_item_id: item.id,
    payout_batch_id: item.batchId,
    transaction_id: item.transactionId,
    transaction_status: item.status,
    payout_item_fee: money(item.fee, item.currency),
    payout_item: {
      recipient_type: "EMAIL",
      receiver: item.email,
      amount: money(item.minor, item.currency),
      note: item.note,
      sender_item_id: item.senderItemId,
    },
    time_processed: stamp(item.processedAt),
    errors: item.error && { name: item.error, message: ITEM_ERRORS[item.error] },
    links: [link("self", `${BASE}/payouts-item/${item.id}`), batchLink("batch", item.batchId)],
  };
}

const shortHeader = (batch: PayoutBatch) => ({
  payout_batch_id: batch.id,
  batch_status: batch.status,
  sender_batch_header: { sender_batch_id: batch.senderBatchId, email_subject: batch.subject },
});

export function batchView({ state, now }: World, batch: PayoutBatch) {
  const items = itemsOf(state, batch);
  const currency = items[0]?.currency ?? state.merchant.currency;
  const batch_header = {
    ...shortHeader(batch),
    batch_status: batch.status === "PENDING" && now > batch.at ? "PROCESSING" : batch.status,
    time_created: stamp(batch.at),
    time_completed: stamp(batch.completedAt),
    amount: money(sumOf(items), currency),
    fees: money(sumOf(items.map(({ fee }) => ({ minor: fee }))), currency),
  };
  return { batch_header, links: [batchLink("self", batch.id)] };
}

const payoutRequest = z.object({
  sender_batch_header: z.object({
    sender_batch_id: z.string().max(256).optional(),
    email_subject: z.string().max(255).optional(),
  }),
  items: z
    .array(
      z.object({
        receiver: emailField.max(127),
        amount: z.object({ currency: z.string(), value: decimal }),
        note: z.string().max(4000).optional(),
        sender_item_id: z.string().max(63).optional(),
      }),
    )
    .min(1)
    .max(15_000)
    .refine(
      (items) => new Set(items.map(({ amount }) => amount.currency)).size <= 1,
      "One currency a batch.",
    ),
});

/** A used batch id is refused with a link to its batch, even under the same request id. */
function checkBatchIdUnused({ world }: Call, senderBatchId: string | undefined): void {
  const earlier = Object.values(world.state.batches).findLast(
    (batch) => batch.senderBatchId === senderBatchId,
  );
  if (!senderBatchId || !earlier || world.now >= earlier.at + BATCH_ID_LIFE_MS) return;
  const issue = "Batch with given sender_batch_id already exists";
  const detail = { field: "SENDER_BATCH_ID", location: "body", issue, link: [batchLink("self", earlier.id)] };
  throw new Refusal(400, [detail], { name: "USER_BUSINESS_ERROR", message: "User business error." });
}

export const payoutRoutes = [
  route("payout.create", "POST /payouts", "money", (call) => {
    const { sender_batch_header: header, items } = bodyOf(call, payoutRequest);
    checkBatchIdUnused(call, header.sender_batch_id);
    const batch = createPayout(
      call.world,
      { senderBatchId: header.sender_batch_id, subject: header.email_subject },
      items.map(({ receiver, amount, note, sender_item_id }) => ({
        ...positiveSum({ currency_code: amount.currency, value: amount.value }),
        email: receiver,
        note,
        senderItemId: sender_item_id,
      })),
    );
    return { status: 201, body: { batch_header: shortHeader(batch), links: [batchLink("self", batch.id)] } };
  }),
  route("payout.get", "GET /payouts/{id}", "read", (call) => {
    const batch = find(call.world.state.batches, call.id);
    const { items, footer } = pageOf(call, itemsOf(call.world.state, batch), { usual: 1000, max: 1000 });
    return ok({ ...batchView(call.world, batch), items: items.map(payoutItemView), ...footer });
  }),
  route("payout_item.get", "GET /payouts-item/{id}", "read", ({ world, id }) =>
    ok(payoutItemView(find(world.state.payouts, id))),
  ),
  route("payout_item.cancel", "POST /payouts-item/{id}/cancel", "money", ({ world, id }) => {
    const item = find(world.state.payouts, id);
    cancelPayout(world, item);
    return ok(payoutItemView(item));
  }),
];
