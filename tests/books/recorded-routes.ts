import { expect } from "vitest";
import { listInvoices } from "@/lib/books/answers/invoices";
import { selectEntries } from "@/lib/books/copy/ledger";
import { freshen } from "@/lib/books/fresh";
import { readInvoice } from "@/lib/books/pull/invoices";
import { readHold, readOrder, readPayout, readRefund, readSale } from "@/lib/books/pull/movements";
import { readDispute, readSubscription } from "@/lib/books/pull/records";
import { ALL_TIME } from "@/lib/books/time-ranges";

// For each route: the client's `call`, what its result must be by the `raw` reply, and what the books must
// then hold. The expected values are worked out here, by none of the product's code.

const WHOLE_UNITS = ["JPY", "HUF", "TWD"];

function money(raw) {
  if (!raw) return undefined;
  const currency = raw.currency_code ?? raw.currency;
  return { minor: Math.round(Number(raw.value) * (WHOLE_UNITS.includes(currency) ? 1 : 100)), currency };
}

const minor = (raw) => money(raw)?.minor ?? 0;
const time = (raw) => raw && new Date(raw).getTime();
const pick = ({ id, status, amount }) => ({ id, status, amount: money(amount) });
const fullName = (name) =>
  name && (name.full_name ?? [name.given_name, name.surname].filter(Boolean).join(" "));
const paymentsIn = (order, list) =>
  (order.purchase_units ?? []).flatMap((unit) => unit.payments?.[list] ?? []);
const byId = (a, b) => a.id.localeCompare(b.id);

const capture = (raw) => ({
  ...pick(raw),
  fee: money(raw.seller_receivable_breakdown?.paypal_fee),
  createdAt: time(raw.create_time),
});

const refund = (raw) => ({
  ...pick(raw),
  feeReturned: money(raw.seller_payable_breakdown?.paypal_fee),
  totalRefunded: money(raw.seller_payable_breakdown?.total_refunded_amount),
});

const hold = (raw) => ({ ...pick(raw), expiresAt: time(raw.expiration_time) });

const order = (raw) => ({
  id: raw.id,
  status: raw.status,
  amount: money(raw.purchase_units?.[0].amount),
  payer: {
    name: fullName(raw.payer?.name ?? raw.payment_source?.paypal?.name) ?? raw.payment_source?.card?.name,
    email: raw.payer?.email_address ?? raw.payment_source?.paypal?.email_address,
  },
  approveUrl: raw.links?.find(({ rel }) => rel === "approve" || rel === "payer-action")?.href,
  captures: paymentsIn(raw, "captures").map(capture),
  refunds: paymentsIn(raw, "refunds").map(refund),
  authorizations: paymentsIn(raw, "authorizations").map(hold),
});

const entries = (list) =>
  (list?.transactions ?? []).map((raw) => ({
    id: raw.payment_id ?? raw.refund_id ?? raw.recipient_transaction_id,
    amount: money(raw.amount),
    offline: raw.type === "EXTERNAL",
  }));

const invoice = (raw) => ({
  id: raw.id,
  status: raw.status,
  number: raw.detail.invoice_number,
  customer: { email: raw.primary_recipients?.[0]?.billing_info?.email_address },
  total: money(raw.amount),
  due: money(raw.due_amount),
  ...(raw.payments?.paid_amount && { paid: money(raw.payments.paid_amount) }),
  refunded: { minor: minor(raw.refunds?.refund_amount) },
  payments: entries(raw.payments),
  refunds: entries(raw.refunds),
});

const payoutItem = (raw) => ({
  id: raw.payout_item_id,
  status: raw.transaction_status,
  amount: money(raw.payout_item.amount),
  fee: money(raw.payout_item_fee),
  email: raw.payout_item.receiver,
});

const batch = ({ batch_header: header, items = [] }) => ({
  id: header.payout_batch_id,
  status: header.batch_status,
  items: items.map(payoutItem),
});

const dispute = (raw) => ({ id: raw.dispute_id, status: raw.status, amount: money(raw.dispute_amount) });
const subscription = ({ id, status, plan_id }) => ({ id, status, planId: plan_id });
const named = ({ id, name }) => ({ id, name });
const plan = (raw) => ({
  ...named(raw),
  active: raw.status === "ACTIVE",
  price: money(raw.billing_cycles?.find((each) => each.tenure_type === "REGULAR").pricing_scheme.fixed_price),
});

const saleRow = (raw) => ({
  id: raw.id,
  kind: "sale",
  grossMinor: minor(raw.amount),
  feeMinor: 0 - minor(raw.seller_receivable_breakdown?.paypal_fee),
  counted: !["PENDING", "DECLINED"].includes(raw.status),
});

const refundRow = (raw) => ({
  id: raw.id,
  kind: "refund",
  grossMinor: -minor(raw.amount),
  counted: raw.status === "COMPLETED",
});

const RECORDED_KINDS = {
  T0001: "sent",
  T0005: "sale",
  T0006: "sale",
  T0200: "conversion",
  T1105: "other",
  T1107: "refund",
  T1503: "other",
  T1900: "other",
};
const PLACEHOLDERS = { "undefined undefined": undefined, "A NotProvided": "A" };

function reportedRow({ transaction_info: info, payer_info: payer }) {
  const name = payer?.payer_name?.alternate_full_name;
  return {
    id: info.transaction_id,
    kind: RECORDED_KINDS[info.transaction_event_code],
    at: time(info.transaction_initiation_date),
    currency: info.transaction_amount.currency_code,
    grossMinor: minor(info.transaction_amount),
    feeMinor: minor(info.fee_amount),
    // Each row's ending balance shows that all of them moved money, the pending payouts too.
    counted: true,
    name: name in PLACEHOLDERS ? PLACEHOLDERS[name] : name,
  };
}

async function expectLedger(shop, rows) {
  const stored = await shop.store.read((q) => selectEntries(q, shop));
  expect(stored.map((row) => ({ ...row, name: row.detail.name })).sort(byId)).toMatchObject(rows.sort(byId));
}

async function expectOwed(shop, invoices) {
  const owed = invoices.filter(({ status }) => ["SENT", "PARTIALLY_PAID"].includes(status));
  const list = await listInvoices(shop, {}, { page: 1, size: 100, limit: 100 });
  expect(list.invoices.map(({ id, due }) => ({ id, due: minor(due) })).sort(byId)).toEqual(
    invoices.map((raw) => ({ id: raw.id, due: owed.includes(raw) ? minor(raw.due_amount) : 0 })).sort(byId),
  );
}

const ID = "RECORDED1";
const amount = { minor: 100, currency: "USD" };
const once = { requestId: "request" };
const back = { returnUrl: "https://shop.example/yes", cancelUrl: "https://shop.example/no" };
const parcel = { carrier: "UPS", number: "1Z" };

// `shows` is where the books ask for the record. A write's reply is given to them there too.
const ORDER = {
  result: order,
  shows: /\/orders\//,
  async books(shop, raw) {
    await readOrder(shop, raw.id);
    await expectLedger(shop, [
      ...paymentsIn(raw, "captures").map(saleRow),
      ...paymentsIn(raw, "refunds").map(refundRow),
    ]);
  },
};
const CAPTURE = {
  result: capture,
  shows: /\/captures\//,
  books: async (shop, raw) => readSale(shop, raw.id).then(() => expectLedger(shop, [saleRow(raw)])),
};
const REFUND = {
  result: refund,
  shows: /\/refunds\//,
  books: async (shop, raw) => readRefund(shop, raw.id).then(() => expectLedger(shop, [refundRow(raw)])),
};
const INVOICES = {
  result: ({ items = [] }) => ({ invoices: items.map(invoice) }),
  shows: /\/invoices$/,
  books: (shop, { items = [] }) => expectOwed(shop, items),
};
const SUBSCRIPTION = {
  result: subscription,
  shows: /\/subscriptions\//,
  books: async (shop, raw) => expect(await readSubscription(shop, raw.id)).toMatchObject(subscription(raw)),
};
const NOTHING = { result: () => undefined };

export const RECORDED_ROUTES = {
  "POST /v2/checkout/orders": {
    ...ORDER,
    call: ({ write }) => write.createCheckout({ ...once, ...back, amount }),
  },
  "GET /v2/checkout/orders/*": { ...ORDER, call: ({ orders }) => orders.get(ID) },
  "POST /v2/checkout/orders/*/capture": { ...ORDER, call: ({ write }) => write.captureOrder(ID, once) },
  "POST /v2/checkout/orders/*/track": {
    ...ORDER,
    call: ({ write }) => write.addTracking(ID, { ...parcel, captureId: ID }),
  },
  "GET /v2/payments/captures/*": { ...CAPTURE, call: ({ payments }) => payments.getCapture(ID) },
  "POST /v2/payments/captures/*/refund": {
    ...REFUND,
    call: ({ write }) => write.refundCapture(ID, { ...once, amount }),
  },
  "GET /v2/payments/refunds/*": { ...REFUND, call: ({ payments }) => payments.getRefund(ID) },
  "GET /v2/payments/authorizations/*": {
    call: ({ payments }) => payments.getAuthorization(ID),
    result: hold,
    shows: /\/authorizations\//,
    books: async (shop, raw) => expect((await readHold(shop, raw.id)).authorization).toMatchObject(hold(raw)),
  },
  "POST /v2/payments/authorizations/*/capture": {
    ...CAPTURE,
    call: ({ write }) => write.captureAuthorization(ID, { ...once, amount, final: true }),
  },
  "POST /v2/payments/authorizations/*/void": {
    ...NOTHING,
    call: ({ write }) => write.voidAuthorization(ID, once),
  },

  "GET /v2/invoicing/invoices": { ...INVOICES, call: ({ invoices }) => invoices.list() },
  "POST /v2/invoicing/search-invoices": { ...INVOICES, call: ({ invoices }) => invoices.search({}) },
  "GET /v2/invoicing/invoices/*": {
    call: ({ invoices }) => invoices.get(ID),
    result: invoice,
    shows: /\/invoices\//,
    books: async (shop, raw) => readInvoice(shop, raw.id).then(() => expectOwed(shop, [raw])),
  },
  "POST /v2/invoicing/invoices": {
    call: ({ write }) =>
      write.createInvoice({ number: "1", letterhead: {}, customer: {}, currency: "USD", items: [] }),
    result: (raw) => raw.id ?? raw.href.split("/").at(-1),
  },
  "PUT /v2/invoicing/invoices/*": {
    ...NOTHING,
    call: ({ write }, existing) => write.updateInvoice(existing, { note: "Thanks" }, { notify: false }),
  },
  "DELETE /v2/invoicing/invoices/*": { ...NOTHING, call: ({ write }) => write.deleteInvoice(ID) },
  "POST /v2/invoicing/invoices/*/send": { ...NOTHING, call: ({ write }) => write.sendInvoice(ID) },
  "POST /v2/invoicing/invoices/*/remind": { ...NOTHING, call: ({ write }) => write.remindInvoice(ID) },
  "POST /v2/invoicing/invoices/*/cancel": { ...NOTHING, call: ({ write }) => write.cancelInvoice(ID) },
  "POST /v2/invoicing/invoices/*/payments": {
    call: ({ write }) => write.recordInvoicePayment(ID, { amount, method: "CASH", day: "2026-01-01" }),
    result: (raw) => raw.payment_id,
  },
  "POST /v2/invoicing/generate-next-invoice-number": {
    call: ({ invoices }) => invoices.nextNumber(),
    result: (raw) => raw.invoice_number,
  },
  "GET /v2/invoicing/templates": {
    call: ({ invoices }) => invoices.letterhead(),
    result: ({ templates }) => ({
      invoicer: templates.find((each) => each.default_template).template_info.invoicer,
    }),
  },

  "GET /v1/reporting/transactions": {
    call: async ({ reporting }) => (await reporting.transactions(ALL_TIME).next()).value,
    result: ({ transaction_details: rows = [], last_refreshed_datetime }) => ({
      reportedUntil: time(last_refreshed_datetime),
      endsWindow: true,
      rows: rows.map(({ transaction_info: info }) => ({
        id: info.transaction_id,
        eventCode: info.transaction_event_code,
        status: { S: "success", P: "pending" }[info.transaction_status],
        amount: money(info.transaction_amount),
        relatedId: info.paypal_reference_id,
      })),
    }),
    shows: /\/transactions$/,
    async books(shop, { transaction_details: rows = [] }) {
      await freshen(shop, { required: ["payments"] });
      await expectLedger(shop, rows.map(reportedRow));
    },
  },
  "GET /v1/reporting/balances": {
    call: ({ reporting }) => reporting.balances(),
    result: (raw) => ({
      asOf: time(raw.as_of_time),
      balances: raw.balances.map((each) => ({
        total: money(each.total_balance),
        withheld: money(each.withheld_balance),
      })),
    }),
    shows: /\/balances$/,
    async books(shop, raw) {
      const { balances } = await freshen(shop, { required: ["balances"] });
      expect(balances.progress.balances).toMatchObject(this.result(raw));
    },
  },

  "POST /v1/payments/payouts": {
    call: ({ write }) => write.createPayout({ senderBatchId: ID, email: "v@example.com", amount }),
    result: batch,
  },
  "GET /v1/payments/payouts/*": {
    call: ({ payouts }) => payouts.getBatch(ID),
    result: batch,
    shows: /\/payouts\//,
    async books(shop, { items }) {
      await readPayout(shop, ID);
      await expectLedger(
        shop,
        items.map((raw) => ({
          id: raw.transaction_id ?? raw.payout_item_id,
          kind: "sent",
          grossMinor: -minor(raw.payout_item.amount),
        })),
      );
    },
  },
  "GET /v1/payments/payouts-item/*": { call: ({ payouts }) => payouts.getItem(ID), result: payoutItem },
  "POST /v1/payments/payouts-item/*/cancel": {
    call: ({ write }) => write.cancelPayoutItem(ID),
    result: payoutItem,
  },

  "GET /v1/customer/disputes": {
    call: ({ disputes }) => disputes.list(),
    result: ({ items = [] }) => items.map(dispute),
  },
  "GET /v1/customer/disputes/*": {
    call: ({ disputes }) => disputes.get(ID),
    result: (raw) => ({ ...dispute(raw), captureId: raw.disputed_transactions[0].seller_transaction_id }),
    shows: /\/disputes\//,
    books: async (shop, raw) => expect(await readDispute(shop, raw.dispute_id)).toMatchObject(dispute(raw)),
  },
  "POST /v1/customer/disputes/*/accept-claim": {
    ...NOTHING,
    call: ({ write }) => write.acceptDispute(ID, "Sorry"),
  },
  "POST /v1/customer/disputes/*/send-message": {
    ...NOTHING,
    call: ({ write }) => write.sendDisputeMessage(ID, "Hi"),
  },
  "POST /v1/customer/disputes/*/provide-evidence": {
    ...NOTHING,
    call: ({ write }) =>
      write.provideDisputeEvidence(ID, { type: "PROOF_OF_FULFILLMENT", parcels: [parcel] }),
  },

  "POST /v1/catalogs/products": {
    call: ({ write }) => write.createProduct({ ...once, name: "Club" }),
    result: named,
  },
  "GET /v1/catalogs/products": {
    call: ({ subscriptions }) => subscriptions.listProducts(),
    result: ({ products = [] }) => products.map(named),
  },
  "GET /v1/catalogs/products/*": { call: ({ subscriptions }) => subscriptions.getProduct(ID), result: named },
  "POST /v1/billing/plans": {
    call: ({ write }) =>
      write.createPlan({
        ...once,
        productId: ID,
        name: "Club",
        price: amount,
        interval: { unit: "MONTH", count: 1 },
      }),
    result: plan,
  },
  "GET /v1/billing/plans": {
    call: ({ subscriptions }) => subscriptions.listPlans(ID),
    result: ({ plans = [] }) => plans.map(plan),
  },
  "GET /v1/billing/plans/*": { call: ({ subscriptions }) => subscriptions.getPlan(ID), result: plan },
  "POST /v1/billing/subscriptions": {
    ...SUBSCRIPTION,
    call: ({ write }) => write.createSubscription({ ...once, ...back, planId: ID, subscriber: {} }),
  },
  "GET /v1/billing/subscriptions": {
    call: ({ subscriptions }) => subscriptions.list(),
    result: ({ subscriptions = [] }) => subscriptions.map(subscription),
  },
  "GET /v1/billing/subscriptions/*": { ...SUBSCRIPTION, call: ({ subscriptions }) => subscriptions.get(ID) },
  "POST /v1/billing/subscriptions/*/cancel": {
    ...NOTHING,
    call: ({ write }) => write.cancelSubscription(ID, "Asked"),
  },

  "POST /v1/shipping/trackers-batch": {
    ...NOTHING,
    call: ({ write }) => write.addPaymentTracking(ID, parcel),
  },
  "GET /v3/vault/payment-tokens/*": {
    call: ({ vault }) => vault.get(ID),
    result: (raw) => ({
      vaultId: raw.id,
      customerId: raw.customer?.id,
      kind: Object.keys(raw.payment_source)[0],
    }),
  },
};
