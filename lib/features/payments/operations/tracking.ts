import type { Latest } from "@/lib/books/find-payment";
import { noteTracking, readTracking, storedTracking, withNumber } from "@/lib/books/pull/tracking";
import type { Attempt, Operation, Outcome } from "@/lib/engine/operation";
import { describeParcel, type Parcel, sameCarrier } from "@/lib/paypal/carriers";
import { ifShown, isDenied, isUnreachable, PayPalError } from "@/lib/paypal/errors";
import { trackerId } from "@/lib/paypal/tracking";
import { formatMoney, type Money } from "@/lib/shared/money";
import type { Person, Tracker } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { batchCard } from "../../common/batch-card";
import { dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { latestLine } from "../which-payment";

type Plan = {
  payment: { id: string; orderId?: string; amount: Money; at: number };
  customer: Person;
  parcel: Parcel;
  latest?: Latest;
  notify?: boolean;
};

/** `had` is the payment's tracker of this very number: then only its carrier, or the email, is new. */
type Adding = Plan & { had?: Tracker };

type Replacing = Plan & { old: Tracker & { number: string } };

const changesCarrier = ({ had, parcel }: Adding) =>
  had?.carrier !== undefined && !sameCarrier(had.carrier, parcel.carrier);

export const addTracking: Operation<Adding> = {
  kind: "tracking_add",
  waits: (plan) => plan.latest?.doubtful === true || changesCarrier(plan),
  // PayPal takes no request id for it.
  resendable: false,

  card(plan, { timeZone }) {
    const { parcel, had, notify } = plan;
    const buyer = nameOf(plan.customer);
    const tracking = `${parcel.carrier} tracking ${parcel.number}`;
    if (had && changesCarrier(plan)) return correctionCard(plan, had, timeZone);
    const summary = had
      ? `Email ${buyer} the ${tracking}`
      : `Add ${tracking} to ${buyer}'s payment${notify ? ", and email it to them" : ""}`;
    return cardOf(plan, summary, timeZone);
  },

  batch: {
    done: "added",
    card(plans, shop) {
      const counted = (count: number) => count.toLocaleString("en-US");
      const emails = plans.filter(({ notify }) => notify).length;
      const numbers = plans.length === 1 ? "a tracking number" : `${counted(plans.length)} tracking numbers`;
      const emailed = `, and email ${emails === plans.length ? "each to its buyer" : `${counted(emails)} of them`}`;
      return batchCard(
        plans.map(({ customer }) => ({ party: nameOf(customer) })),
        shop,
        {
          direction: "none",
          parties: "customers",
          summary: (_, whom) => `Add ${numbers} for ${whom}${emails > 0 ? emailed : ""}`,
        },
      );
    },
  },

  async whyStale(shop, { payment, parcel, had }) {
    if (!had || withNumber(await readTracking(shop, payment), parcel.number)) return undefined;
    return `Tracking ${parcel.number} is no longer on this payment.`;
  },

  async send(attempt, plan) {
    const { shop, write } = attempt;
    const { payment, parcel, had, notify } = plan;
    const update = () => write.updatePaymentTracking(payment.id, { ...parcel, status: had?.status, notify });
    if (!had) await add(attempt, plan);
    else if (changesCarrier(plan)) await update();
    else
      await byOrderElse(plan, (id) => write.emailTracking(id, trackerId(payment.id, parcel.number)), update);
    return tracked(shop, plan);
  },

  async lookUp({ shop }, plan) {
    // An email leaves no trace.
    if (plan.had && !changesCarrier(plan)) return undefined;
    return (await hasArrived(shop, plan)) ? tracked(shop, plan) : undefined;
  },

  async stillRepeats({ shop }, { payment, parcel }) {
    const known = await storedTracking(shop, payment.id);
    return !known || shows(known, parcel);
  },

  lookFor: (plan) =>
    plan.had && !changesCarrier(plan)
      ? `Ask ${nameOf(plan.customer)} whether PayPal has emailed them tracking number ${plan.parcel.number}.`
      : `Under Activity, open payment ${plan.payment.id} and look for ${describeParcel(plan.parcel)}.`,
};

/** PayPal cannot change a number. The right one is added first, so that the payment is never without one. */
export const replaceTracking: Operation<Replacing> = {
  kind: "tracking_replace",
  waits: () => true,
  // A tracker's id is its payment and number, so neither step can happen twice. Only an email could.
  resendable: true,

  card: (plan, { timeZone }) => correctionCard(plan, plan.old, timeZone),

  async whyStale(shop, { payment, old }) {
    if (withNumber(await readTracking(shop, payment), old.number)) return undefined;
    return `Tracking ${old.number} is no longer on this payment.`;
  },

  async send(attempt, plan) {
    const { shop, write, notes, remember } = attempt;
    const { payment, parcel, old, notify } = plan;
    if (!notes.added && (attempt.first || !(await hasArrived(shop, plan)))) {
      if (notify && notes.adding) fail("paypal_unavailable", "The buyer may have been emailed already.");
      await remember({ adding: "yes" });
      await add(attempt, plan);
      await remember({ added: "yes" });
    }
    try {
      await byOrderElse(
        plan,
        (id) => write.cancelTracking(id, trackerId(payment.id, old.number)),
        () => write.updatePaymentTracking(payment.id, { ...old, status: "CANCELLED" }),
      );
    } catch (error) {
      if (!(error instanceof PayPalError) || isUnreachable(error)) throw error;
      await tracked(shop, plan);
      const message = `${describeParcel(parcel)} was added, but ${old.number} is still there. Remove it in PayPal. ${error.message}`;
      return { status: "failed", error: { ...error.toProblem(), message } };
    }
    return tracked(shop, plan, old.number);
  },

  async lookUp({ shop }, plan) {
    const now = await readTracking(shop, plan.payment);
    const done = shows(now, plan.parcel) && !withNumber(now, plan.old.number);
    return done ? tracked(shop, plan, plan.old.number) : undefined;
  },

  async stillRepeats({ shop }, { payment, old }) {
    return !withNumber(await storedTracking(shop, payment.id), old.number);
  },

  lookFor: ({ payment, parcel, old }) =>
    `Under Activity, open payment ${payment.id}. It should have tracking number ${parcel.number}, and not ${old.number}.`,
};

function add({ write }: Attempt, plan: Plan): Promise<unknown> {
  const { payment, parcel, notify } = plan;
  return byOrderElse(
    plan,
    (id) => write.addTracking(id, { ...parcel, captureId: payment.id, notify }),
    () => write.addPaymentTracking(payment.id, { ...parcel, notify }),
  );
}

/** Another app's order is denied, and an order need not know a tracker that was added at paypal.com. */
async function byOrderElse(
  { payment: { orderId } }: Plan,
  byOrder: (orderId: string) => Promise<unknown>,
  byPayment: () => Promise<unknown>,
): Promise<unknown> {
  if (!orderId) return byPayment();
  return byOrder(orderId).catch((error: unknown) =>
    isDenied(error) || (error instanceof PayPalError && error.code === "not_found")
      ? byPayment()
      : Promise.reject(error),
  );
}

function shows(trackers: Tracker[] | null, { carrier, number }: Parcel): boolean {
  const found = withNumber(trackers, number);
  return found !== undefined && sameCarrier(found.carrier ?? carrier, carrier);
}

async function hasArrived(shop: Shop, { payment, parcel, had }: Adding): Promise<boolean> {
  const order = payment.orderId && !had ? await ifShown(shop.paypal.orders.get(payment.orderId)) : undefined;
  const id = trackerId(payment.id, parcel.number);
  if (order?.trackers.some((each) => each.id === id && each.status !== "CANCELLED")) return true;
  return shows(await readTracking(shop, payment), parcel);
}

function correctionCard(plan: Plan, old: Tracker, timeZone: string) {
  const [was, now] = [describeParcel(old), describeParcel(plan.parcel)];
  const summary = `Change the tracking of ${nameOf(plan.customer)}'s payment from ${was} to ${now}`;
  return cardOf(plan, summary, timeZone, { Was: was, Becomes: now });
}

function cardOf(
  { payment, customer, latest, notify }: Plan,
  summary: string,
  timeZone: string,
  changes = {},
) {
  return {
    summary,
    direction: "none" as const,
    amount: null,
    counterparty: nameOf(customer),
    lines: linesOf({
      Buyer: nameAndEmail(customer),
      Payment: `${formatMoney(payment.amount)} on ${dateOf(payment.at, timeZone)}`,
      "Payment id": payment.id,
      "Chosen as": latestLine(latest, timeZone),
      ...changes,
      Email: notify ? "PayPal emails the tracking to the buyer" : "The buyer is not emailed",
    }),
  };
}

async function tracked(shop: Shop, plan: Adding, replaced?: string): Promise<Outcome> {
  const { payment, customer, parcel, had, notify } = plan;
  await noteTracking(shop, payment.id, { ...parcel, status: had?.status ?? "SHIPPED" }, replaced);
  const instead = replaced ? `, in place of ${replaced}` : "";
  return {
    status: "succeeded",
    message: `${nameOf(customer)}'s payment now has ${parcel.carrier} tracking ${parcel.number}${instead}.${notify ? " PayPal was asked to email it to them." : ""}`,
    paypalId: trackerId(payment.id, parcel.number),
    result: { payment_id: payment.id, ...parcel, replaced },
  };
}
