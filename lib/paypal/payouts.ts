import { z } from "zod";
import { type Money, toAmount } from "../shared/money";
import { PayPalError, unavailable } from "./errors";
import type { Sender } from "./sender";
import { identifier, idIn, instant, listOf, maybe, money, optionalMoney, statusOf, text } from "./wire";

const PAYOUTS = { noun: "payout", feature: "payouts" } as const;
const BATCHES = "/v1/payments/payouts";
const ITEM = "/v1/payments/payouts-item/{id}";

const batchStatus = statusOf(["PENDING", "PROCESSING", "SUCCESS", "DENIED", "CANCELED"]);
const itemStatus = statusOf([
  "PENDING",
  "SUCCESS",
  "FAILED",
  "UNCLAIMED",
  "RETURNED",
  "ONHOLD",
  "BLOCKED",
  "REFUNDED",
  "REVERSED",
]);

export type PayoutItem = {
  id: string;
  batchId: string;
  status: z.output<typeof itemStatus>;
  email: string;
  amount: Money;
  fee?: Money;
  note?: string;
  transactionId?: string;
  processedAt?: number;
  /** Why it was not paid, such as RECEIVER_UNREGISTERED. */
  error?: { issue?: string; message?: string };
};

/** A batch can succeed while its item is unclaimed or failed. One just accepted lists no items. */
export type PayoutBatch = {
  id: string;
  status: z.output<typeof batchStatus>;
  senderBatchId?: string;
  items: PayoutItem[];
  createdAt?: number;
};

const itemReply = z
  .object({
    payout_item_id: identifier,
    payout_batch_id: identifier,
    transaction_status: itemStatus.default("PENDING"),
    transaction_id: text,
    payout_item_fee: optionalMoney,
    payout_item: z.object({ receiver: z.string(), amount: money, note: text }),
    time_processed: maybe(instant),
    errors: maybe(z.object({ name: text, message: text })),
  })
  .transform(
    (wire): PayoutItem => ({
      id: wire.payout_item_id,
      batchId: wire.payout_batch_id,
      status: wire.transaction_status,
      email: wire.payout_item.receiver,
      amount: wire.payout_item.amount,
      fee: wire.payout_item_fee,
      note: wire.payout_item.note,
      transactionId: wire.transaction_id,
      processedAt: wire.time_processed,
      error: wire.errors && { issue: wire.errors.name, message: wire.errors.message },
    }),
  );

const batchReply = z
  .object({
    batch_header: z.object({
      payout_batch_id: identifier,
      batch_status: batchStatus,
      time_created: maybe(instant),
      sender_batch_header: maybe(z.object({ sender_batch_id: text })),
    }),
    items: listOf(itemReply),
  })
  .transform(
    ({ batch_header: header, items }): PayoutBatch => ({
      id: header.payout_batch_id,
      status: header.batch_status,
      senderBatchId: header.sender_batch_header?.sender_batch_id,
      items,
      createdAt: header.time_created,
    }),
  );

export function payoutReads({ read }: Sender) {
  return {
    getBatch: (id: string) => read({ ...PAYOUTS, path: `${BATCHES}/{id}`, id, reply: batchReply }),
    getItem: (id: string) => read({ ...PAYOUTS, path: ITEM, id, reply: itemReply }),
  };
}

type Payout = {
  senderBatchId: string;
  /** Deduplicates nothing. Transaction Search shows it as the custom field. */
  senderItemId?: string;
  email: string;
  amount: Money;
  note?: string;
  subject?: string;
};

export function payoutWrites(sender: Sender) {
  /** The batch exists, so from here on no failure may be taken for a refusal. */
  async function earlierBatch(duplicate: PayPalError): Promise<PayoutBatch> {
    const unknown = (cause: unknown) =>
      unavailable("PayPal already has this payout, and did not show it.", {
        ...duplicate,
        effect: "unknown",
        cause,
      });
    const id = idIn(duplicate.link);
    if (!id) throw unknown(duplicate);
    return payoutReads(sender)
      .getBatch(id)
      .catch((cause: unknown) => Promise.reject(unknown(cause)));
  }

  return {
    /** Pays one address. For 30 days a used `senderBatchId` gives the first batch, marked `repeated`. */
    async createPayout(payout: Payout): Promise<PayoutBatch & { repeated: boolean }> {
      const { senderBatchId, senderItemId, email, amount, note, subject } = payout;
      const body = {
        sender_batch_header: { sender_batch_id: senderBatchId, email_subject: subject },
        items: [
          {
            recipient_type: "EMAIL",
            receiver: email,
            amount: toAmount(amount),
            note: note || undefined,
            sender_item_id: senderItemId,
          },
        ],
      };
      try {
        const batch = await sender.write({
          ...PAYOUTS,
          path: BATCHES,
          requestId: senderBatchId,
          body,
          reply: batchReply,
        });
        return { ...batch, repeated: false };
      } catch (error) {
        if (!isUsedBatchId(error)) throw error;
        return { ...(await earlierBatch(error)), repeated: true };
      }
    },

    /** Takes back a payout that is still unclaimed. */
    cancelPayoutItem: (id: string) =>
      sender.write({ ...PAYOUTS, path: `${ITEM}/cancel`, id, reply: itemReply }),
  };
}

function isUsedBatchId(error: unknown): error is PayPalError {
  return error instanceof PayPalError && error.field?.toUpperCase() === "SENDER_BATCH_ID";
}
