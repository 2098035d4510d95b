import type { Operation, Outcome } from "@/lib/engine/operation";
import type { Parcel } from "@/lib/paypal/carriers";
import { type Dispute, evidenceTypeFor } from "@/lib/paypal/disputes";
import { formatMoney, sameMoney, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { because, dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";

// PayPal deduplicates no answer to a dispute, so none is ever sent twice.

type Shown = Pick<Dispute, "id" | "amount" | "buyer" | "reason" | "captureId" | "respondBy" | "requested">;

type Response = keyof Dispute["allows"];

export type Reply =
  { response: "message"; message: string } | { response: "evidence"; message?: string; parcel?: Parcel };

export function shown({ id, amount, buyer, reason, captureId, respondBy, requested }: Dispute): Shown {
  return { id, amount, buyer, reason, captureId, respondBy, requested };
}

const REFUND_PROOF_ONLY =
  "PayPal asks only for proof of a refund. Give that in its Resolution Center, or accept the dispute.";

export function whyNotTaken(dispute: Dispute, response: Response): string | undefined {
  const { id, status, allows, notesOnly } = dispute;
  if (status === "RESOLVED") return `Dispute ${id} is already resolved.`;
  if (allows[response])
    return response === "evidence" && !notesOnly && !evidenceTypeFor(dispute) ? REFUND_PROOF_ONLY : undefined;
  const offered = Object.entries(allows).flatMap(([name, allowed]) => (allowed ? `"${name}"` : []));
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
    const parcel = reply.response === "evidence" ? reply.parcel : undefined;
    const what =
      reply.response === "message" ? `${buyer} a message about their` : `PayPal evidence against ${buyer}'s`;
    return {
      summary: `Send ${what} ${formatMoney(dispute.amount)} dispute, refunding nothing`,
      direction: "none",
      amount: null,
      counterparty: buyer,
      lines: linesOf({
        ...describe(dispute, timeZone),
        "PayPal asks for":
          reply.response === "evidence" && dispute.requested?.join(", ").toLowerCase().replaceAll("_", " "),
        Tracking: parcel && `${parcel.carrier} ${parcel.number}`,
        Message: reply.message,
      }),
    };
  },

  whyStale: async (shop, { dispute, reply }) => whyNotTaken(await read(shop, dispute), reply.response),

  async send({ shop, write, remember }, { dispute, reply }) {
    // The same words may have been sent before. One more of them than now is how we know ours.
    const current = await read(shop, dispute);
    await remember({ copiesBefore: String(copiesOf(reply, current)) });
    if (reply.response === "message") await write.sendDisputeMessage(dispute.id, reply.message);
    else if (current.notesOnly) await write.provideDisputeNote(dispute.id, asNote(reply));
    else {
      const type = evidenceTypeFor(current, reply.parcel) ?? fail("wrong_status", REFUND_PROOF_ONLY);
      await write.provideDisputeEvidence(dispute.id, { type, parcel: reply.parcel, notes: reply.message });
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

function asNote({ parcel, message }: { parcel?: Parcel; message?: string }): string {
  return [parcel && `Tracking: ${parcel.carrier} ${parcel.number}`, message].filter(Boolean).join("\n");
}

function copiesOf(reply: Reply, { messages, evidence }: Dispute): number {
  if (reply.response === "message") {
    return messages.filter(({ from, text }) => from !== "BUYER" && text === reply.message).length;
  }
  const { parcel } = reply;
  return evidence.filter(
    ({ trackingNumbers, notes }) =>
      notes === asNote(reply) || (parcel && trackingNumbers.includes(parcel.number)),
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
