import type { Latest } from "@/lib/books/find-payment";
import type { Operation, Outcome } from "@/lib/engine/operation";
import type { Parcel } from "@/lib/paypal/carriers";
import { ifShown, isDenied } from "@/lib/paypal/errors";
import { formatMoney, type Money } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import { batchCard } from "../../common/batch-card";
import { dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { latestLine } from "../which-payment";

type Plan = {
  payment: { id: string; orderId?: string; amount: Money; at: number };
  customer: Person;
  parcel: Parcel;
  latest?: Latest;
};

export const addTracking: Operation<Plan> = {
  kind: "tracking_add",
  waits: ({ latest }) => latest?.doubtful === true,
  // PayPal takes no request id for it.
  resendable: false,

  card: ({ payment, customer, parcel, latest }, { timeZone }) => ({
    summary: `Add ${parcel.carrier} tracking ${parcel.number} to ${nameOf(customer)}'s payment`,
    direction: "none",
    amount: null,
    counterparty: nameOf(customer),
    lines: linesOf({
      Buyer: nameAndEmail(customer),
      Payment: `${formatMoney(payment.amount)} on ${dateOf(payment.at, timeZone)}`,
      "Payment id": payment.id,
      "Chosen as": latestLine(latest, timeZone),
    }),
  }),

  batch: {
    done: "added",
    card: (plans, shop) =>
      batchCard(
        plans.map(({ customer }) => ({ party: nameOf(customer) })),
        shop,
        {
          direction: "none",
          parties: "customers",
          summary: (_, whom) =>
            `Add ${plans.length === 1 ? "a tracking number" : `${plans.length.toLocaleString("en-US")} tracking numbers`} for ${whom}`,
        },
      ),
  },

  async send({ write }, plan) {
    const { payment, parcel } = plan;
    const byPayment = () => write.addPaymentTracking(payment.id, parcel);
    if (!payment.orderId) await byPayment();
    else {
      await write
        .addTracking(payment.orderId, { ...parcel, captureId: payment.id })
        .catch((error: unknown) => (isDenied(error) ? byPayment() : Promise.reject(error)));
    }
    return added(plan);
  },

  async lookUp({ shop: { paypal } }, plan) {
    const { payment, parcel } = plan;
    const order = payment.orderId ? await ifShown(paypal.orders.get(payment.orderId)) : undefined;
    const landed = order
      ? order.trackers.some(({ id }) => id === trackerId(plan))
      : (await paypal.tracking.numbersOn(payment.id)).includes(parcel.number);
    return landed ? added(plan) : undefined;
  },

  lookFor: ({ payment, parcel }) =>
    `Under Activity, open payment ${payment.id} and look for tracking number ${parcel.number}.`,
};

const trackerId = ({ payment, parcel }: Plan) => `${payment.id}-${parcel.number}`;

function added(plan: Plan): Outcome {
  const { payment, customer, parcel } = plan;
  return {
    status: "succeeded",
    message: `${nameOf(customer)}'s payment now has ${parcel.carrier} tracking ${parcel.number}.`,
    paypalId: trackerId(plan),
    result: { payment_id: payment.id, ...parcel },
  };
}
