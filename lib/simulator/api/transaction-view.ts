import { totalsOf } from "../account/invoice-document";
import { CODES } from "../account/ledger";
import { stamp } from "../calendar";
import { wireMoney } from "../money";
import type { Capture, LedgerRow, Order, Party, State } from "../state";
import { accountIdOf, splitName } from "./people";

/** What a row says beyond its amounts. It is read from the record that the row is about. */
type Story = {
  party?: Party;
  related?: [type: string, id: string];
  reference?: string;
  customId?: string;
  subject?: string;
  note?: string;
  tax?: number;
  discount?: number;
  shipping?: number;
  taxIncluded?: boolean;
  invoiceId?: string;
  items?: { name?: string; quantity: string; unit: object; minor: number; off?: number; tax?: number }[];
};

function orderStory(order: Order): Story {
  const { payer: party, reference, customId, description: subject, currency } = order;
  const items = order.items?.map(({ name, quantity, unitMinor }) => ({
    name,
    quantity: String(quantity),
    unit: wireMoney(unitMinor, currency),
    minor: quantity * unitMinor,
  }));
  const { discount, shipping } = order.breakdown ?? {};
  return { party, reference, customId, subject, items, discount, shipping, related: ["ODR", order.id] };
}

function sourceStory(state: State, { orderId, invoiceId, subscriptionId }: Capture): Story {
  const order = state.orders[orderId ?? ""];
  if (order) return orderStory(order);
  const invoice = state.invoices[invoiceId ?? ""];
  if (invoice) {
    const { lines, invoiceDiscount: discount, shipping } = totalsOf(invoice.document);
    const items = lines.map(({ item: { name, quantity, unit_amount: unit }, minor, discount: off, tax }) => ({
      name,
      quantity,
      unit,
      minor,
      off,
      tax,
    }));
    return {
      invoiceId,
      items,
      discount,
      shipping,
      taxIncluded: invoice.document.configuration?.tax_inclusive,
    };
  }
  const subscription = state.subscriptions[subscriptionId ?? ""];
  return subscription
    ? { related: ["SUB", subscription.id], subject: state.plans[subscription.planId]?.name }
    : {};
}

/** Reporting gives no address for a card, even a saved one. */
const cardPayer = ({ name }: Party): Party => ({ name, guest: true });

function storyOf(state: State, { id, code, relatedId }: LedgerRow): Story {
  const capture = state.captures[id];
  if (capture) {
    const { payer: party, reference, customId, note, tax } = capture;
    const story = { ...sourceStory(state, capture), party, reference, customId, note, tax };
    if (code !== CODES.card) return story;
    const minor = capture.minor - (tax ?? 0);
    const items = [{ quantity: "1", unit: wireMoney(minor, capture.currency), minor }];
    return { ...story, party: cardPayer(party), items };
  }
  const held = state.orders[state.authorizations[id]?.orderId ?? ""];
  if (held) return orderStory(held);

  const related: Story["related"] = relatedId ? ["TXN", relatedId] : undefined;
  if (code === CODES.payout || code === CODES.payoutReturn) {
    const item = Object.values(state.payouts).find(
      ({ transactionId }) => transactionId === (relatedId ?? id),
    );
    const subject = state.batches[item?.batchId ?? ""]?.subject;
    return {
      related,
      party: { email: item?.email },
      note: item?.note,
      customId: item?.senderItemId,
      subject,
    };
  }
  const [sale, refund] = [state.captures[relatedId ?? ""], state.refunds[id]];
  const reference = refund?.reference ?? sale?.reference;
  return { related, party: sale?.payer, reference, customId: refund?.customId, note: refund?.note };
}

export function transactionView(state: State, row: LedgerRow, wants: (section: string) => boolean) {
  const { party, related, items, ...story } = storyOf(state, row);
  const money = (minor: number) => wireMoney(minor, row.currency);
  const accountId = party && accountIdOf(party);
  const payer_info = party && {
    account_id: accountId,
    email_address: party.email,
    payer_name: { ...splitName(party.contact ?? party.name), alternate_full_name: party.name },
  };
  const cart_info = {
    paypal_invoice_id: story.invoiceId,
    tax_inclusive: story.taxIncluded,
    item_details: items?.map(({ name, quantity, unit, minor, off, tax }) => ({
      item_name: name,
      item_quantity: quantity,
      item_unit_price: unit,
      item_amount: money(minor),
      discount_amount: off ? money(-off) : undefined,
      tax_amounts: tax ? [{ tax_amount: money(tax) }] : undefined,
      invoice_number: story.reference,
    })),
  };
  return {
    transaction_info: {
      paypal_account_id: accountId,
      transaction_id: row.id,
      paypal_reference_id: related?.[1],
      paypal_reference_id_type: related?.[0],
      transaction_event_code: row.code,
      transaction_initiation_date: stamp(row.at),
      transaction_updated_date: stamp(row.updatedAt ?? row.at),
      transaction_amount: money(row.minor),
      fee_amount: row.fee === 0 ? undefined : money(row.fee),
      sales_tax_amount: story.tax ? money(story.tax) : undefined,
      discount_amount: story.discount ? money(-story.discount) : undefined,
      shipping_amount: story.shipping ? money(story.shipping) : undefined,
      transaction_status: row.status,
      transaction_subject: story.subject,
      transaction_note: story.note,
      invoice_id: story.reference,
      custom_field: story.customId,
      protection_eligibility: row.minor > 0 && party ? "01" : "02",
    },
    payer_info: wants("payer_info") ? (payer_info ?? {}) : undefined,
    cart_info: wants("cart_info") ? cart_info : undefined,
  };
}
