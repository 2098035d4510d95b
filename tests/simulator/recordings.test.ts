import { beforeAll, describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/shared/time";
import { createSimulator, sampleShop } from "@/lib/simulator";
import { matchRoute, ROUTES } from "@/lib/simulator/api/routes";
import { JOURNEYS, travel } from "../paypal/journeys";
import { hasRecordings, NO_RECORDINGS, recordedReplies } from "../support/recordings";

if (!hasRecordings) console.warn(NO_RECORDINGS);

function fieldsOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((each) => fieldsOf(each, path));
  if (typeof value !== "object" || value === null) return path ? [path.slice(1)] : [];
  return Object.entries(value).flatMap(([name, each]) => fieldsOf(each, `${path}.${name}`));
}

/** The fields of the successful replies, by the name of their route. */
function byRoute(replies) {
  const fields = new Map();
  for (const { method, path, status, body } of replies) {
    const name = matchRoute(method, path.split("?")[0])?.route.name;
    if (name && status < 300) fields.set(name, new Set([...(fields.get(name) ?? []), ...fieldsOf(body)]));
  }
  return fields;
}

/** Reads the sample shop, which has more kinds of record than the journeys make. */
async function readEverything(
  { invoices, reporting, payments, orders, disputes, subscriptions, payouts },
  { state, now },
) {
  for await (const _ of reporting.transactions({
    from: now() - 250 * DAY_MS,
    to: now(),
    includeNonBalance: true,
  }));
  await Promise.all([invoices.list(), invoices.search({}), disputes.list(), subscriptions.list()]);
  const readers = {
    invoices: invoices.get,
    captures: payments.getCapture,
    refunds: payments.getRefund,
    authorizations: payments.getAuthorization,
    orders: orders.get,
    disputes: disputes.get,
    subscriptions: subscriptions.get,
    batches: payouts.getBatch,
    payouts: payouts.getItem,
  };
  for (const [kind, read] of Object.entries(readers))
    for (const id of Object.keys(state[kind]).slice(-25)) await read(id);
}

async function simulatedReplies() {
  const exchanges = await travel(readEverything, {
    sim: createSimulator({ state: sampleShop({ now: Date.now(), timeZone: "UTC" }) }),
  });
  for (const journey of Object.values(JOURNEYS)) exchanges.push(...(await travel(journey)));
  return Promise.all(
    exchanges.map(async ({ request, response }) => ({
      method: request.method,
      path: new URL(request.url).pathname,
      status: response.status,
      body: JSON.parse((await response.text()) || "null"),
    })),
  );
}

/** Routes of which there is no recording, so that only PayPal's documents stand behind them. */
const UNRECORDED = [
  "token",
  "invoice.delete_payment",
  "invoice.refund",
  "order.authorize",
  "order.tracker",
  "link.create",
  "link.list",
  "link.get",
  "link.delete",
  "tracker.list",
  "tracker.update",
  "vault.list",
  "vault.delete",
  "plan.update",
  "subscription.update",
  "subscription.suspend",
  "subscription.activate",
  "dispute.supporting_info",
  "webhook.verify",
];

/** Fields that no recording could show. Each pattern matches "route field". */
const NOT_SHOWN = [
  {
    pattern:
      /^invoice\.\w+ (items\.)?(primary_recipients\.billing_info\.business_name|invoicer\.(business_name|email_address)|additional_recipients)$/,
    why: "No recorded invoice was given these.",
  },
  {
    pattern: /^(refund|capture|order|subscription)\S* (\S+\.)?custom_id$/,
    why: "No recorded request gave a custom_id.",
  },
  { pattern: /^order\.get \S+\.refunds\.note_to_payer$/, why: "No recorded order has a refund with a note." },
  {
    pattern: /^order\.track \S+\.(description|invoice_id)$/,
    why: "The recorded orders with tracking were given neither.",
  },
  {
    pattern: /^order\.(create|track) (payer|payment_source\.paypal)\./,
    why: "No recording charges a saved wallet, or tracks an order that a wallet paid.",
  },
  {
    pattern: /^order\.(get|capture) payment_source\.(card|paypal\.attributes\.vault)\./,
    why: "No recording reads an order that a card paid, or whose method has been saved.",
  },
  {
    pattern: /^order\.(create|get) purchase_units\.payments\.authorizations\./,
    why: "No recorded order has a hold.",
  },
  { pattern: /^transactions \S+\.sales_tax_amount\./, why: "No recorded sale was taxed." },
  { pattern: /^product\.create type$/, why: "No recorded request preferred a representation." },
  {
    pattern: /^subscription\.get (subscriber\.|billing_info\.|update_time|status_change_note)/,
    why: "Every recorded subscription still waits for its buyer.",
  },
  { pattern: /^subscription\.list subscriptions\./, why: "The recorded list is empty." },
  {
    pattern:
      /^dispute\.get (seller_response_due_date|evidences\.(evidence_info|documents)\.|supporting_info\.)/,
    why: "The one recorded dispute was accepted, with no evidence given.",
  },
];

describe.skipIf(!hasRecordings)("beside PayPal's recorded replies", () => {
  let recorded;
  let simulated;

  beforeAll(async () => {
    recorded = byRoute(recordedReplies());
    // The recorded update asked for no representation, which is the invoice as a read gives it.
    recorded.set("invoice.update", recorded.get("invoice.get"));
    simulated = byRoute(await simulatedReplies());
  });

  const names = ROUTES.map(({ name }) => name);
  const compared = names.filter((name) => !UNRECORDED.includes(name));
  const invented = (name) =>
    [...simulated.get(name)]
      .filter((field) => !recorded.get(name).has(field))
      .map((field) => `${name} ${field}`);

  test.each(compared)("%s gives no field that PayPal does not", (name) => {
    expect(invented(name).filter((field) => !NOT_SHOWN.some(({ pattern }) => pattern.test(field)))).toEqual(
      [],
    );
  });

  test("no route or field is excused without need", () => {
    expect(names.filter((name) => !recorded.has(name))).toEqual(UNRECORDED);
    const fields = compared.flatMap(invented);
    expect(NOT_SHOWN.filter(({ pattern }) => !fields.some((field) => pattern.test(field)))).toEqual([]);
  });
});
