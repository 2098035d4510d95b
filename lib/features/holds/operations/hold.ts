import { stillHeld } from "@/lib/books/copy/records";
import type { Hold } from "@/lib/books/find-record";
import { readHold } from "@/lib/books/pull/movements";
import type { Operation, Outcome } from "@/lib/engine/operation";
import type { Capture } from "@/lib/paypal/payments";
import type { ErrorCode } from "@/lib/shared/error-codes";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import { fail, type Problem } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { ofCapture } from "../../common/sale";

// The two ends of a hold: its money is taken, or it is let go.

type CapturePlan = { hold: Hold; amount: Money; releaseRest: boolean };

type VoidPlan = { hold: Hold };

/** Why a hold can be neither captured nor released, and what to use instead. */
export function whyClosed(hold: Hold, shop: Shop): Problem | undefined {
  const { status, amount, expiresAt } = hold.authorization;
  const closed = (code: ErrorCode, how: string) => ({
    code,
    message: `The hold of ${formatMoney(amount)} on ${nameOf(hold.customer)} ${how}`,
  });
  const anew = "To be paid, use payment_charge or checkout_link_create.";
  if (status === "CAPTURED" || stillHeld(hold).minor === 0) {
    return closed("hold_captured", "has been captured. To give the money back, use refund_payment.");
  }
  if (status === "VOIDED") return closed("hold_released", `has been released, and nothing is held. ${anew}`);
  if (status === "EXPIRED" || (expiresAt !== undefined && expiresAt <= shop.now())) {
    return closed("hold_expired", `has expired, and the buyer has their money back. ${anew}`);
  }
  if (status === "DENIED") return closed("payment_declined", "was declined, and nothing is held.");
  return undefined;
}

export const captureHold: Operation<CapturePlan> = {
  kind: "hold_capture",
  // It has no spend: the hold was counted against the cap when it was placed.
  waits: () => true,
  resendable: true,

  card({ hold, amount, releaseRest }, { timeZone }) {
    const rest = { ...amount, minor: stillHeld(hold).minor - amount.minor };
    const fate = releaseRest
      ? "goes back to the buyer"
      : "stays held until it is captured, is released or expires";
    return {
      summary: `Take ${formatMoney(amount)} from ${nameOf(hold.customer)}, out of their hold`,
      direction: "in",
      amount: toAmount(amount),
      counterparty: nameOf(hold.customer),
      lines: linesOf({
        ...describe(hold, timeZone),
        "The rest": rest.minor > 0 && `${formatMoney(rest)} ${fate}`,
      }),
    };
  },

  // Other parts may be captured meanwhile, unless this card says what becomes of the rest.
  whyStale: (shop, { hold, amount, releaseRest }) =>
    whyShort(shop, hold, releaseRest ? stillHeld(hold) : amount),

  async redraw(shop, plan) {
    const hold = await stillOpen(shop, plan.hold, plan.amount);
    return { plan: { ...plan, hold }, tookRest: plan.amount.minor === stillHeld(hold).minor };
  },

  async send({ write, requestId }, plan) {
    const { hold, amount, releaseRest } = plan;
    const final = releaseRest || amount.minor === stillHeld(hold).minor;
    const capture = await write.captureAuthorization(hold.authorization.id, { requestId, amount, final });
    return captured(capture, plan);
  },

  // A capture takes no label of ours, so only sending again can tell it from another of its size.
  async lookUp({ shop, paypalId }, plan) {
    const capture = paypalId ? await shop.paypal.payments.getCapture(paypalId) : undefined;
    return capture && captured(capture, plan);
  },

  lookFor: ({ hold, amount }) =>
    `Under Activity, open authorization ${hold.authorization.id} and look for a new capture of ${formatMoney(amount)}.`,
};

export const voidHold: Operation<VoidPlan> = {
  kind: "hold_void",
  waits: () => true,
  // A hold can be released only once.
  resendable: true,

  card: ({ hold }, { timeZone }) => ({
    summary: `Release ${formatMoney(stillHeld(hold))} held on ${nameOf(hold.customer)}, without taking it`,
    direction: "none",
    amount: toAmount(stillHeld(hold)),
    counterparty: nameOf(hold.customer),
    lines: linesOf({
      ...describe(hold, timeZone),
      Effect: "The buyer keeps this money, and it can no longer be captured",
    }),
  }),

  whyStale: (shop, { hold }) => whyShort(shop, hold, stillHeld(hold)),

  redraw: async (shop, { hold }) => ({ plan: { hold: await stillOpen(shop, hold) } }),

  async send({ write, requestId }, { hold }) {
    await write.voidAuthorization(hold.authorization.id, { requestId });
    return released(hold);
  },

  async lookUp({ shop }, { hold }) {
    const { status } = await shop.paypal.payments.getAuthorization(hold.authorization.id);
    return status === "VOIDED" ? released(hold) : undefined;
  },

  lookFor: ({ hold }) => `Under Activity, see whether authorization ${hold.authorization.id} is voided.`,
};

async function stillOpen(shop: Shop, hold: Hold, needed?: Money): Promise<Hold> {
  const current = await readHold(shop, hold.authorization.id);
  const why = shortfall(shop, current, needed);
  return current && !why ? current : fail("stale", `${why} Nothing was sent.`);
}

async function whyShort(shop: Shop, { authorization }: Hold, needed: Money): Promise<string | undefined> {
  return shortfall(shop, await readHold(shop, authorization.id), needed);
}

function shortfall(shop: Shop, current: Hold | undefined, needed?: Money): string | undefined {
  if (!current) return "PayPal no longer has the hold.";
  const left = stillHeld(current);
  const short =
    needed && left.minor < needed.minor ? `Only ${formatMoney(left)} is still held now.` : undefined;
  return whyClosed(current, shop)?.message ?? short;
}

function describe({ authorization, customer, captured, item }: Hold, timeZone: string) {
  const placed = dateOf(authorization.createdAt, timeZone);
  return {
    Customer: nameAndEmail(customer),
    Hold: `${formatMoney(authorization.amount)}${placed ? ` on ${placed}` : ""}`,
    For: item,
    Reference: authorization.reference,
    "Hold id": authorization.id,
    Expires: dateOf(authorization.expiresAt, timeZone),
    "Captured before": captured.minor > 0 && formatMoney(captured),
  };
}

/** It gives no figure for the rest, since other parts may have been captured since the card was made. */
function captured(capture: Capture, { hold, amount, releaseRest }: CapturePlan): Outcome {
  const outcome = withHold(ofCapture(capture, hold.customer, hold.authorization.orderId), hold);
  if (outcome.status !== "succeeded" || amount.minor === stillHeld(hold).minor) return outcome;
  const rest = releaseRest ? "The rest of the hold was released." : "What is left of the hold stays held.";
  return { ...outcome, message: `${outcome.message} ${rest}` };
}

function released(hold: Hold): Outcome {
  const message = `Released the hold. ${nameOf(hold.customer)} keeps the ${formatMoney(stillHeld(hold))}.`;
  return withHold(
    { status: "succeeded", message, paypalId: hold.authorization.id, result: { status: "voided" } },
    hold,
  );
}

function withHold(outcome: Outcome, { authorization: { id } }: Hold): Outcome {
  return {
    ...outcome,
    result: { ...outcome.result, hold_id: id },
    changed: [...(outcome.changed ?? []), { kind: "authorization", id }],
  };
}
