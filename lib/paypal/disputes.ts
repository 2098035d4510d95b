import { z } from "zod";
import type { Money } from "../shared/money";
import type { Person } from "../shared/paypal-records";
import { iso } from "../shared/time";
import { carrierName, type Parcel, wireCarrier } from "./carriers";
import type { Sender } from "./sender";
import {
  identifier,
  instant,
  links,
  linkTo,
  listOf,
  maybe,
  money,
  nothing,
  optionalMoney,
  statusOf,
  text,
} from "./wire";

const DISPUTING = { noun: "dispute", feature: "disputes" } as const;
const DISPUTES = "/v1/customer/disputes";
const DISPUTE = `${DISPUTES}/{id}`;
const PAGE_SIZE = 50;

const status = statusOf([
  "OPEN",
  "WAITING_FOR_SELLER_RESPONSE",
  "WAITING_FOR_BUYER_RESPONSE",
  "UNDER_REVIEW",
  "RESOLVED",
  "OTHER",
]);

/** A list leaves out the buyer, the payment, the messages and the evidence. */
export type Dispute = {
  id: string;
  status: z.output<typeof status>;
  /** Such as MERCHANDISE_OR_SERVICE_NOT_RECEIVED. */
  reason?: string;
  /** INQUIRY, in which messages can be sent, then CHARGEBACK, PRE_ARBITRATION and ARBITRATION. */
  stage?: string;
  amount: Money;
  respondBy?: number;
  captureId?: string;
  buyer: Person;
  messages: { from?: string; text: string; files?: string[]; at?: number }[];
  evidence: { source?: string; notes?: string; parcels: Partial<Parcel>[]; files: string[]; at?: number }[];
  /** The kinds of evidence that PayPal has asked the seller for, such as PROOF_OF_FULFILLMENT. */
  requested?: string[];
  /** Under review, PayPal may take evidence only as a note. */
  notesOnly?: boolean;
  /** The responses that PayPal offers now. */
  allows: { message: boolean; evidence: boolean; accept: boolean };
  outcome?: { code?: string; refunded?: Money };
  createdAt?: number;
  updatedAt?: number;
};

const documents = listOf(z.object({ name: text })).transform((all) =>
  all.map(({ name }) => name ?? "unnamed"),
);

const message = z
  .object({ posted_by: text, content: text, documents, time_posted: maybe(instant) })
  .transform((wire) => ({
    from: wire.posted_by,
    text: wire.content ?? "",
    files: wire.documents,
    at: wire.time_posted,
  }));

const parcel = z
  .object({ carrier_name: text, carrier_name_other: text, tracking_number: text })
  .transform((wire) => ({
    carrier: carrierName(wire.carrier_name, wire.carrier_name_other),
    number: wire.tracking_number,
  }));

const evidence = z
  .object({
    evidence_type: text,
    source: text,
    notes: text,
    date: maybe(instant),
    documents,
    evidence_info: maybe(z.object({ tracking_info: listOf(parcel) })),
  })
  .transform(({ evidence_type, source, notes, date, documents: files, evidence_info }) => ({
    type: evidence_type,
    source,
    notes,
    at: date,
    parcels: evidence_info?.tracking_info ?? [],
    files,
  }));

const disputeReply = z
  .object({
    dispute_id: identifier,
    status,
    reason: text,
    dispute_life_cycle_stage: text,
    dispute_amount: money,
    seller_response_due_date: maybe(instant),
    disputed_transactions: listOf(
      z.object({ seller_transaction_id: text, buyer: maybe(z.object({ name: text, email: text })) }),
    ),
    messages: listOf(message),
    evidences: listOf(evidence),
    supporting_info: listOf(
      z.object({ source: text, notes: text, documents, provided_time: maybe(instant) }),
    ),
    dispute_outcome: maybe(z.object({ outcome_code: text, amount_refunded: optionalMoney })),
    create_time: maybe(instant),
    update_time: maybe(instant),
    links,
  })
  .transform((wire): Dispute => {
    const [payment] = wire.disputed_transactions;
    const outcome = wire.dispute_outcome;
    // PayPal spells these relations both ways.
    const offers = (action: string) => linkTo(wire.links, action, action.replaceAll("-", "_")) !== undefined;
    const notesOnly = !offers("provide-evidence") && offers("provide-supporting-info");
    const requests = wire.evidences.filter(({ source }) => source === "REQUESTED_FROM_SELLER");
    return {
      id: wire.dispute_id,
      status: wire.status,
      reason: wire.reason,
      stage: wire.dispute_life_cycle_stage,
      amount: wire.dispute_amount,
      respondBy: wire.seller_response_due_date,
      captureId: payment?.seller_transaction_id,
      buyer: payment?.buyer ?? {},
      messages: wire.messages,
      evidence: [
        ...wire.evidences
          .filter(({ source }) => !source?.startsWith("REQUESTED_"))
          .map(({ type, ...given }) => given),
        ...wire.supporting_info.map(({ provided_time: at, documents: files, ...note }) => ({
          ...note,
          at,
          files,
          parcels: [],
        })),
      ],
      requested: [...new Set(requests.flatMap(({ type }) => type ?? []))],
      notesOnly,
      allows: {
        message: offers("send-message"),
        evidence: offers("provide-evidence") || notesOnly,
        accept: offers("accept-claim"),
      },
      outcome: outcome && { code: outcome.outcome_code, refunded: outcome.amount_refunded },
      createdAt: wire.create_time,
      updatedAt: wire.update_time,
    };
  });

const FULFILLMENT = "PROOF_OF_FULFILLMENT";

/**
 * The kind under which a parcel, or words alone, can be given: PayPal refuses one that it did not ask for.
 * Undefined if it wants only proof of a refund, which is a refund's id.
 */
export function evidenceTypeFor({ requested = [], reason }: Dispute, parcel?: Parcel): string | undefined {
  if (requested.length === 0)
    return parcel || reason === "MERCHANDISE_OR_SERVICE_NOT_RECEIVED" ? FULFILLMENT : "OTHER";
  const liked = parcel ? [FULFILLMENT, "OTHER"] : ["OTHER", FULFILLMENT];
  return (
    liked.find((type) => requested.includes(type)) ?? requested.find((type) => type !== "PROOF_OF_REFUND")
  );
}

/** The responses that PayPal offers now, and that PayPilot can give. */
export function responsesTo(dispute: Dispute): (keyof Dispute["allows"])[] {
  if (dispute.status === "RESOLVED") return [];
  return (["message", "evidence", "accept"] as const).filter(
    (response) =>
      dispute.allows[response] && (response !== "evidence" || dispute.notesOnly || evidenceTypeFor(dispute)),
  );
}

/** In plain words: "proof of fulfillment". */
export function asksFor({ requested = [] }: Pick<Dispute, "requested">): string[] {
  return requested.map((type) =>
    type === "OTHER" ? "other evidence" : type.toLowerCase().replaceAll("_", " "),
  );
}

const pageReply = z.object({ items: listOf(disputeReply), links });

export function disputeReads({ read }: Sender) {
  return {
    get: (id: string) => read({ ...DISPUTING, path: DISPUTE, id, reply: disputeReply }),

    /** Every dispute that changed in the last 180 days, or since `updatedAfter` if that is within them. */
    async list({ updatedAfter }: { updatedAfter?: number } = {}): Promise<Dispute[]> {
      const filter = {
        page_size: PAGE_SIZE,
        update_time_after: updatedAfter === undefined ? undefined : iso(updatedAfter),
      };
      const all: Dispute[] = [];
      let token: string | undefined;
      do {
        const page = await read({
          ...DISPUTING,
          path: DISPUTES,
          query: { ...filter, next_page_token: token },
          reply: pageReply,
        });
        all.push(...page.items);
        // Not URLSearchParams, which would read the plus signs of a base64 token as spaces.
        const next = linkTo(page.links, "next")?.match(/[?&]next_page_token=([^&]+)/)?.[1];
        token = next && decodeURIComponent(next);
      } while (token);
      return all;
    },
  };
}

/** PayPal deduplicates none of these: read the dispute to see whether one arrived. */
export function disputeWrites({ write }: Sender) {
  const post = (id: string, action: string, body: object) =>
    write({ ...DISPUTING, path: `${DISPUTE}/${action}`, id, body, reply: nothing });

  return {
    sendDisputeMessage: (id: string, message: string) => post(id, "send-message", { message }),

    provideDisputeEvidence(
      id: string,
      { type, parcels, notes, file }: { type: string; parcels: Parcel[]; notes?: string; file?: File },
    ) {
      const evidence_info = parcels.length > 0 ? { tracking_info: parcels.map(wireParcel) } : undefined;
      return post(
        id,
        "provide-evidence",
        formOf({ evidences: [{ evidence_type: type, evidence_info, notes }] }, "evidence-file", file),
      );
    },

    provideDisputeNote: (id: string, notes: string, file?: File) =>
      post(id, "provide-supporting-info", formOf({ notes }, "supporting document", file)),

    /** Refunds the buyer the disputed amount. */
    acceptDispute: (id: string, note: string) =>
      post(id, "accept-claim", { note, accept_claim_type: "REFUND" }),
  };
}

function formOf(input: object, part: string, file: File | undefined): FormData {
  const form = new FormData();
  form.set("input", new Blob([JSON.stringify(input)], { type: "application/json" }), "input.json");
  if (file) form.set(part, file);
  return form;
}

function wireParcel({ carrier, number }: Parcel) {
  const { code, otherName } = wireCarrier(carrier);
  return { carrier_name: code, carrier_name_other: otherName, tracking_number: number };
}
