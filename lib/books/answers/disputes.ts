import { describeParcel } from "../../paypal/carriers";
import { asksFor, type Dispute, responsesTo } from "../../paypal/disputes";
import { formatMoney, toAmount } from "../../shared/money";
import { iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { loadRecords } from "../copy/records";
import { asOf, freshen } from "../fresh";
import type { DisputeCase, DisputeList, DisputeRow } from "../types";
import { joinNotices, type Paging, pageOf, tally } from "./paging";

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
  const { id, buyer, createdAt } = dispute;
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
    responses: responsesTo(dispute),
    outcome: dispute.status === "RESOLVED" ? outcomeOf(dispute) : undefined,
  };
}

const OUTCOMES: Record<string, string> = {
  RESOLVED_BUYER_FAVOUR: "It ended in the buyer's favour.",
  RESOLVED_SELLER_FAVOUR: "It ended in your favour.",
  RESOLVED_WITH_PAYOUT: "PayPal covered it under its protection.",
  CANCELED_BY_BUYER: "The buyer withdrew it.",
  ACCEPTED: "PayPal accepted the claim.",
  DENIED: "PayPal denied the claim.",
};

function outcomeOf({ outcome }: Dispute): string | undefined {
  const refunded = outcome?.refunded?.minor ? `${formatMoney(outcome.refunded)} was refunded.` : undefined;
  return joinNotices(OUTCOMES[outcome?.code ?? ""], refunded);
}

const AUTHORS: Record<string, DisputeCase["messages"][number]["from"]> = {
  SELLER: "seller",
  ARBITER: "paypal",
};

/** Whatever PayPal does not say to be the shop's, or its own, counts as the buyer's. */
export function caseOf(dispute: Dispute): DisputeCase {
  const time = (at?: number) => (at === undefined ? undefined : iso(at));
  const isOurs = ({ source }: Dispute["evidence"][number]) =>
    source === "SUBMITTED_BY_SELLER" || source === "SUBMITTED_BY_PARTNER";
  const theirs = dispute.evidence
    .filter((each) => !isOurs(each))
    .map(({ notes, parcels, files, at }) => ({
      from: "BUYER",
      at,
      text: [notes, ...parcels.map((parcel) => `Tracking: ${describeParcel(parcel)}`)]
        .filter(Boolean)
        .join("\n"),
      files,
    }));
  return {
    asks_for: dispute.status === "RESOLVED" ? [] : asksFor(dispute),
    messages: [...dispute.messages, ...theirs]
      .map(({ text, files = [], ...rest }) => ({
        ...rest,
        text: [text, ...files.map((name) => `File: ${name}`)].filter(Boolean).join("\n"),
      }))
      .filter(({ text }) => text)
      .sort((a, b) => (a.at ?? 0) - (b.at ?? 0))
      .map(({ from = "", text, at }) => ({
        from: AUTHORS[from] ?? "buyer",
        at: time(at),
        [from === "SELLER" ? "reply" : "message"]: text,
      })),
    sent: dispute.evidence.filter(isOurs).map(({ notes, parcels, files, at }) => ({
      at: time(at),
      reply: notes,
      parcels: parcels.map(describeParcel),
      files,
    })),
  };
}
