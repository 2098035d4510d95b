import { readTracking, trackedPayment, withNumber } from "@/lib/books/pull/tracking";
import type { Operation, Outcome } from "@/lib/engine/operation";
import { describeParcel, type Parcel } from "@/lib/paypal/carriers";
import { asksFor, type Dispute, evidenceTypeFor, responsesTo } from "@/lib/paypal/disputes";
import { EVIDENCE_HASH_LABEL } from "@/lib/shared/evidence";
import { formatMoney, sameMoney, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { because, dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { describeEvidence, type EvidenceFile, FILE_GONE, openEvidence } from "../evidence-files";

// PayPal deduplicates no answer to a dispute, so none is ever sent twice.

type Shown = Pick<Dispute, "id" | "amount" | "buyer" | "reason" | "captureId" | "respondBy" | "requested">;

type Response = keyof Dispute["allows"];

/** `parcel` was given with the call, and `tracked` are the payment's own. */
export type Evidence = {
  response: "evidence";
  message?: string;
  parcel?: Parcel;
  tracked?: Parcel[];
  file?: EvidenceFile;
};

export type Reply = { response: "message"; message: string } | Evidence;

const parcelsOf = ({ parcel, tracked = [] }: Evidence) => (parcel ? [parcel] : tracked);

export function shown({ id, amount, buyer, reason, captureId, respondBy, requested }: Dispute): Shown {
  return { id, amount, buyer, reason, captureId, respondBy, requested };
}

const REFUND_PROOF_ONLY =
  "PayPal asks only for proof of a refund. Give that in its Resolution Center, or accept the dispute.";

export function whyNotTaken(dispute: Dispute, response: Response): string | undefined {
  const { id, status, allows } = dispute;
  if (status === "RESOLVED") return `Dispute ${id} is already resolved.`;
  if (responsesTo(dispute).includes(response)) return undefined;
  if (allows[response]) return REFUND_PROOF_ONLY;
  const offered = responsesTo(dispute).map((name) => `"${name}"`);
  const instead =
    offered.length > 0 ? `It takes ${offered.join(" or ")}.` : "It is waiting for the buyer or for PayPal.";
  return `Dispute ${id} does not take the response "${response}" now. ${instead}`;
}

export const replyToDispute: Operation<{ dispute: Shown; reply: Reply }> = {
  kind: "dispute_reply",
  waits: () => true,
  resendable: false,

  card({ dispute, reply }, { timeZone }) {
    const buyer = nameOf(dispute.buyer);
    const what =
      reply.response === "message" ? `${buyer} a message about their` : `PayPal evidence against ${buyer}'s`;
    return {
      summary: `Send ${what} ${formatMoney(dispute.amount)} dispute, refunding nothing`,
      direction: "none",
      amount: null,
      counterparty: buyer,
      lines: linesOf({
        ...describe(dispute, timeZone),
        ...(reply.response === "evidence" && evidenceLines(dispute, reply)),
        Message: reply.message,
      }),
    };
  },

  async whyStale(shop, { dispute, reply }) {
    const why = whyNotTaken(await read(shop, dispute), reply.response);
    if (why || reply.response === "message") return why;
    if (reply.file && !(await openEvidence(shop, reply.file))) return FILE_GONE;
    if (!reply.tracked?.length || !dispute.captureId) return undefined;
    const now = await readTracking(shop, await trackedPayment(shop, dispute.captureId));
    const gone = reply.tracked.find(({ number }) => !withNumber(now, number));
    return gone && `Tracking ${gone.number} is no longer on the payment.`;
  },

  async send({ shop, write, remember }, { dispute, reply }) {
    // The same words may have been sent before. One more of them than now is how we know ours.
    const current = await read(shop, dispute);
    await remember({ copiesBefore: String(copiesOf(reply, current)) });
    if (reply.response === "message") await write.sendDisputeMessage(dispute.id, reply.message);
    else {
      const file = reply.file && ((await openEvidence(shop, reply.file)) ?? fail("stale", FILE_GONE));
      const parcels = parcelsOf(reply);
      if (current.notesOnly) await write.provideDisputeNote(dispute.id, asNote(reply), file);
      else {
        const type = evidenceTypeFor(current, parcels[0]) ?? fail("wrong_status", REFUND_PROOF_ONLY);
        await write.provideDisputeEvidence(dispute.id, { type, parcels, notes: reply.message, file });
      }
    }
    return replied(dispute, reply);
  },

  async lookUp({ shop, notes: { copiesBefore } }, { dispute, reply }) {
    if (copiesBefore === undefined) return undefined;
    return copiesOf(reply, await read(shop, dispute)) > Number(copiesBefore)
      ? replied(dispute, reply)
      : undefined;
  },

  lookFor: ({ dispute, reply }) =>
    `In the Resolution Center, open case ${dispute.id} and look for your ${reply.response}.`,
};

export const acceptDispute: Operation<{ dispute: Shown; note: string }> = {
  kind: "dispute_accept",
  waits: () => true,
  spend: ({ dispute }) => ({
    kind: "refund",
    amount: dispute.amount,
    payment: dispute.captureId,
    alwaysWaits: true,
  }),
  resendable: false,

  card: ({ dispute, note }, { timeZone }) => ({
    summary: `Refund ${formatMoney(dispute.amount)} to ${nameOf(dispute.buyer)}, accepting their dispute`,
    direction: "out",
    amount: toAmount(dispute.amount),
    counterparty: nameOf(dispute.buyer),
    lines: linesOf({
      ...describe(dispute, timeZone),
      Note: note,
      Effect: "The case closes in the buyer's favour, for good",
    }),
  }),

  async whyStale(shop, { dispute }) {
    const current = await read(shop, dispute);
    // The request names no amount: PayPal refunds whatever is disputed when it arrives.
    const changed = !sameMoney(current.amount, dispute.amount);
    return (
      whyNotTaken(current, "accept") ??
      (changed ? `The dispute is now over ${formatMoney(current.amount)}.` : undefined)
    );
  },

  async send({ shop, write }, { dispute, note }) {
    await write.acceptDispute(dispute.id, note);
    // PayPal has answered, and a failed read must not put that in doubt.
    const current = await read(shop, dispute).catch(() => undefined);
    const message = "PayPal has your acceptance, and has not closed the case yet.";
    return (current && ending(current)) ?? { ...factsOf(dispute, "accept"), status: "submitted", message };
  },

  lookUp: async ({ shop }, { dispute }) => ending(await read(shop, dispute)),

  lookFor: ({ dispute }) =>
    `In the Resolution Center, see whether case ${dispute.id} is closed with a refund of ${formatMoney(dispute.amount)}.`,
};

function read(shop: Shop, { id }: Shown): Promise<Dispute> {
  return shop.paypal.disputes.get(id);
}

function describe({ id, buyer, reason, amount, captureId, respondBy }: Shown, timeZone: string) {
  return {
    Buyer: nameAndEmail(buyer),
    Dispute: `${formatMoney(amount)}${because(reason)}`,
    "Dispute id": id,
    "Payment id": captureId,
    "Respond by": dateOf(respondBy, timeZone),
  };
}

function evidenceLines(dispute: Shown, evidence: Evidence) {
  const { tracked, file } = evidence;
  const parcels = parcelsOf(evidence).map(describeParcel).join(", ");
  return {
    "PayPal asks for": asksFor(dispute).join(", "),
    Tracking: parcels ? `${parcels}${tracked ? ", from the payment" : ""}` : "None is sent",
    File: file && describeEvidence(file),
    [EVIDENCE_HASH_LABEL]: file?.sha256,
  };
}

/** Under review, PayPal takes only words, and needs some. */
export function asNote(evidence: Evidence): string {
  const { message, file } = evidence;
  const parcels = parcelsOf(evidence).map((parcel) => `Tracking: ${describeParcel(parcel)}`);
  return [...parcels, message].filter(Boolean).join("\n") || `File: ${file?.name}`;
}

function copiesOf(reply: Reply, { messages, evidence }: Dispute): number {
  if (reply.response === "message") {
    return messages.filter(({ from, text }) => from !== "BUYER" && text === reply.message).length;
  }
  const [parcel] = parcelsOf(reply);
  return evidence.filter(
    ({ source, parcels, notes, files }) =>
      source !== "SUBMITTED_BY_BUYER" &&
      (notes === asNote(reply) ||
        (parcel && parcels.some(({ number }) => number === parcel.number)) ||
        (reply.file && files.includes(reply.file.name))),
  ).length;
}

function replied(dispute: Shown, { response }: Reply): Outcome {
  const message =
    response === "message" ? `Sent the message to ${nameOf(dispute.buyer)}.` : "PayPal has the evidence.";
  return { ...factsOf(dispute, response), status: "succeeded", message };
}

/** Outcomes of a closed case in which the seller keeps the money. */
const KEPT = ["RESOLVED_SELLER_FAVOUR", "RESOLVED_WITH_PAYOUT", "CANCELED_BY_BUYER", "DENIED"];

function ending(dispute: Dispute): Outcome | undefined {
  const { status, outcome, amount, buyer } = dispute;
  if (status !== "RESOLVED") return undefined;
  const facts = factsOf(dispute, "accept");
  if (KEPT.includes(outcome?.code ?? "")) {
    const message = `The case closed with no refund from you${because(outcome?.code)}.`;
    return { ...facts, status: "failed", error: { code: "dispute_closed", message } };
  }
  const message = `The case is closed, and ${nameOf(buyer)} is refunded ${formatMoney(outcome?.refunded ?? amount)}.`;
  return { ...facts, status: "succeeded", message };
}

function factsOf({ id, captureId }: Shown, response: Response) {
  const refunded = response === "accept" && captureId ? [{ kind: "capture", id: captureId } as const] : [];
  return {
    paypalId: id,
    result: { dispute_id: id, payment_id: captureId, response },
    changed: [{ kind: "dispute", id }, ...refunded],
  } satisfies Partial<Outcome>;
}
