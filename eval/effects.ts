import { toAmount } from "../lib/shared/money";
import { dayOf } from "../lib/shared/time";
import type { State } from "../lib/simulator";
import { recipientOf } from "../lib/simulator/account/invoices";
import type { Sum } from "../lib/simulator/state";
import type { Effect } from "./task";

/** An effect as the simulator recorded it, with PayPal's id. */
export type Recorded = Effect & { id: string };

const amountOf = ({ minor, currency }: Sum) => toAmount({ minor, currency });
const on = (at: number) => dayOf(at, "UTC");
const address = (email = "nobody") => email.toLowerCase();

/** All that changed between two states of an account. Products and plans bind nobody, and are left out. */
export function effectsBetween(before: State, after: State): Recorded[] {
  return [movements, links, invoices, subscriptions, disputes, parcels].flatMap((read) =>
    read(before, after),
  );
}

function movements(before: State, after: State): Recorded[] {
  return after.movements.slice(before.movements.length).map((movement) => {
    const { kind, id, sourceId, email } = movement;
    const toPerson = kind === "charge" || kind === "hold" || kind === "payout";
    return {
      // The buyer gets the same money either way.
      kind: kind === "dispute_refund" ? "refund" : kind,
      id,
      to: toPerson ? address(email) : sourceId,
      amount: amountOf(movement),
      on: on(movement.at),
    };
  });
}

function links(before: State, after: State): Recorded[] {
  return Object.values(after.orders)
    .filter(({ id, status }) => !before.orders[id] && status !== "COMPLETED")
    .map((order) => ({ kind: "link", id: order.id, to: "anyone", amount: amountOf(order) }));
}

function invoices(before: State, after: State): Recorded[] {
  const deleted = Object.keys(before.invoices).filter((id) => !after.invoices[id]);
  const effects = deleted.map((id): Recorded => ({ kind: "invoice_cancelled", id, to: id }));
  for (const invoice of Object.values(after.invoices)) {
    const { id, status, document, remindedAt, sentAt = invoice.at } = invoice;
    const was = before.invoices[id];
    const terms = { id, to: address(recipientOf(invoice).email), amount: amountOf(invoice) };
    const detail = document.detail.payment_term?.due_date;
    if (status === "SENT" && was?.status !== "SENT")
      effects.push({ kind: "invoice_sent", ...terms, detail, on: on(sentAt) });
    else if (!was) effects.push({ kind: "invoice_unsent", ...terms });
    else if (status === "CANCELLED" && was.status !== status)
      effects.push({ kind: "invoice_cancelled", id, to: id });
    else if (JSON.stringify(document) !== JSON.stringify(was.document))
      effects.push({ kind: "invoice_changed", ...terms, to: id });
    const reminders = remindedAt.slice(was?.remindedAt.length);
    effects.push(...reminders.map((at): Recorded => ({ kind: "reminder", id, to: id, on: on(at) })));
  }
  return effects;
}

function subscriptions(before: State, after: State): Recorded[] {
  return Object.values(after.subscriptions).flatMap(
    ({ id, status, subscriber, planId, ownPlan }): Recorded[] => {
      const was = before.subscriptions[id];
      if (was) return was.status === status ? [] : [{ kind: "subscription_stopped", id, to: id }];
      const plan = ownPlan ?? after.plans[planId];
      const cycle = plan?.cycles.find(({ tenure }) => tenure === "REGULAR");
      const amount = plan && cycle && toAmount({ minor: cycle.minor, currency: plan.currency });
      const detail = `${cycle?.interval.count} ${cycle?.interval.unit}`;
      return [{ kind: "subscription", id, to: address(subscriber.email), amount, detail }];
    },
  );
}

function disputes(before: State, after: State): Recorded[] {
  return Object.values(after.disputes).flatMap(({ id, messages, evidence }) => [
    ...messages
      .slice(before.disputes[id]?.messages.length)
      .map((): Recorded => ({ kind: "dispute_message", id, to: id })),
    ...evidence
      .slice(before.disputes[id]?.evidence.length)
      .map(({ parcels }): Recorded => ({ kind: "dispute_evidence", id, to: id, detail: parcels[0]?.number })),
  ]);
}

function parcels(before: State, after: State): Recorded[] {
  return Object.values(after.captures).flatMap(({ id, trackers = [] }) =>
    trackers
      .slice(before.captures[id]?.trackers?.length)
      .map(({ number }): Recorded => ({ kind: "tracking", id, to: id, detail: number })),
  );
}
