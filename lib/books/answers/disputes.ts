import type { Dispute } from "../../paypal/disputes";
import { toAmount } from "../../shared/money";
import { iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { loadRecords } from "../copy/records";
import { asOf, freshen } from "../fresh";
import type { DisputeList, DisputeRow } from "../types";
import { type Paging, pageOf, tally } from "./paging";

export const DISPUTE_FILTERS = ["open", "all"] as const;

const STANDINGS: Partial<Record<Dispute["status"], DisputeRow["status"]>> = {
  WAITING_FOR_SELLER_RESPONSE: "needs_response",
  WAITING_FOR_BUYER_RESPONSE: "waiting_for_buyer",
  UNDER_REVIEW: "under_review",
  RESOLVED: "resolved",
};

/** The nearest deadline first, then the newest. */
export async function listDisputes(
  shop: Shop,
  { status = "open" }: { status?: "open" | "all" },
  paging: Paging,
): Promise<DisputeList> {
  const parts = await freshen(shop, { required: ["disputes"] });
  const all = (await loadRecords(shop, "dispute")).map((record) => record.body);
  const disputes = all.filter((dispute) => status === "all" || dispute.status !== "RESOLVED");
  const urgency = (dispute: Dispute) =>
    deadlineOf(dispute) ?? Number.MAX_SAFE_INTEGER - Number(dispute.status !== "RESOLVED");
  disputes.sort((a, b) => urgency(a) - urgency(b));
  return {
    ...tally(
      disputes.length,
      disputes.map(({ amount }) => amount),
      paging,
    ),
    disputes: pageOf(disputes, paging).map(disputeRow),
    ...asOf(shop, parts.disputes),
  };
}

/** PayPal can leave the date in place once the merchant has answered. */
function deadlineOf({ status, respondBy }: Dispute): number | undefined {
  return status === "WAITING_FOR_SELLER_RESPONSE" || status === "OPEN" ? respondBy : undefined;
}

export function disputeRow(dispute: Dispute): DisputeRow {
  const { id, buyer, allows, createdAt } = dispute;
  const inWords = (code?: string) => code?.toLowerCase().replaceAll("_", " ");
  const deadline = deadlineOf(dispute);
  const message = dispute.messages.findLast(({ from }) => from === "BUYER")?.text;
  return {
    id,
    status: STANDINGS[dispute.status] ?? "open",
    reason: inWords(dispute.reason),
    stage: inWords(dispute.stage),
    customer: buyer.name ?? buyer.email ?? "Unnamed",
    email: buyer.email,
    amount: toAmount(dispute.amount),
    payment_id: dispute.captureId,
    respond_by: deadline ? iso(deadline) : undefined,
    opened_at: createdAt ? iso(createdAt) : undefined,
    message,
    message_from: message === undefined ? undefined : "buyer",
    responses: (["message", "evidence", "accept"] as const).filter((response) => allows[response]),
  };
}
