import { expect, test } from "vitest";
import { findCustomers, resolveCustomer } from "@/lib/books/customers";
import { findInvoice } from "@/lib/books/find-invoice";
import { findPayment, refundsOf } from "@/lib/books/find-payment";
import { findDispute, findHold, findSubscription } from "@/lib/books/find-record";
import { savedMethodOf } from "@/lib/books/saved-methods";
import { fillBooks } from "@/lib/books/sync";
import { MINUTE_MS } from "@/lib/shared/time";
import { askingShop } from "./asking";

const failure = (code, words = "") => ({ code, message: expect.stringContaining(words) });

test("a second John from two years ago makes John ambiguous, and both are listed", async () => {
  const { shop, given } = await askingShop();
  given.sale({ name: "John Reyes" });
  given.sale({ name: "John Park", daysAgo: 730 });
  given.sale({ name: "Amy Johnson" });
  const listed = "John Park (john.park@example.com); John Reyes (john.reyes@example.com).";
  await expect(resolveCustomer(shop, "john")).rejects.toMatchObject(failure("ambiguous", listed));
  for (const typed of ["Reyes", "JOHN.REYES@example.com", "John Reyes (john.reyes@example.com)"]) {
    expect((await resolveCustomer(shop, typed)).name).toBe("John Reyes");
  }
});

test.each([
  ["soren oneil", 1],
  ["SØREN", 1],
  ["山田", 1],
  ["example", 0],
  ["sor", 0],
  ["%", 0],
  ["_", 0],
  ["' or 1=1 --", 0],
])("the name %s fits %i", async (typed, count) => {
  const { shop, given } = await askingShop();
  given.sale({ name: "Søren O'Neil", email: "s@example.com" });
  given.invoice({ name: "山田 太郎", email: "y@example.com" });
  expect(await findCustomers(shop, typed)).toHaveLength(count);
});

test("an address is found without waiting for all of history", async () => {
  const { shop, given, requestsDuring } = await askingShop();
  given.invoice({ name: "Acme", email: "ap@acme.example" });
  expect((await requestsDuring(() => resolveCustomer(shop, "ap@acme.example"))).length).toBeLessThanOrEqual(
    2,
  );
});

test("an invoice is found by id, number or reference, as PayPal has it now", async () => {
  const { shop, given } = await askingShop();
  const { id } = given.invoice({ number: "INV-0042", reference: "PO 7", amount: "100" });
  given.invoice({ number: "INV-0142" });
  await fillBooks(shop);
  given.invoiceEdited(id, { amount: "900" });
  for (const typed of [id, id.toLowerCase(), "inv-0042", "#INV-0042", "42", "invoice #42", "po 7"]) {
    expect(await findInvoice(shop, typed)).toMatchObject({ id, total: { minor: 90_000 } });
  }
  expect((await findInvoice(shop, given.invoice({ number: "NEW-1" }).number)).number).toBe("NEW-1");
  for (const typed of ["2", "../../payments/captures/X/refund?", "INV2-AAAA-AAAA-AAAA-AAAA", "%"]) {
    await expect(findInvoice(shop, typed)).rejects.toMatchObject(failure("not_found", "No such invoice"));
  }
});

test("a number that a deleted draft freed means the invoice that has it now", async () => {
  const { shop, given } = await askingShop();
  const draft = given.invoice({ number: "7", draft: true });
  await findInvoice(shop, "7");
  await shop.paypal.write.deleteInvoice(draft.id);
  const { id } = given.invoice({ number: "7" });
  expect((await findInvoice(shop, "7")).id).toBe(id);
});

test.each([false, true])(
  "his last payment is the invoice that he paid minutes ago (books filled: %s)",
  async (filled) => {
    const { shop, given, advance } = await askingShop();
    given.sale({ name: "John Reyes", daysAgo: 30 });
    const invoice = given.invoice({ name: "John Reyes", daysAgo: 5 });
    if (filled) await fillBooks(shop);
    const paid = given.invoicePaid(invoice.id);
    advance(filled ? 1000 : 10 * MINUTE_MS);
    expect(await findPayment(shop, { customer: "John" })).toMatchObject({
      capture: { id: paid.id },
      invoice: { number: invoice.number },
    });
  },
);

test("the last payment stays the last once it is refunded, and a declined one is passed over", async () => {
  const { shop, given } = await askingShop();
  given.sale({ name: "John Reyes", daysAgo: 9 });
  const last = given.sale({ name: "John Reyes", daysAgo: 5 });
  given.refund(last.id);
  given.paymentCleared(given.sale({ name: "John Reyes", pending: true }).id, { declined: true });
  const { capture } = await findPayment(shop, { customer: "John" });
  expect([capture.id, (await refundsOf(shop, capture)).refundable.minor]).toEqual([last.id, 0]);
});

test("an invoice that someone else paid is still its customer's payment", async () => {
  const { shop, sim, ask, given } = await askingShop();
  const { id } = given.invoicePaid(given.invoice({ name: "Acme Corp", daysAgo: 9 }).id, { daysAgo: 5 });
  sim.state.captures[id].payer = { name: "Jane Bursar", email: "jane@example.com" };
  for (const customer of ["Acme", "Jane"]) {
    expect(await findPayment(shop, { customer })).toMatchObject({
      capture: { id },
      customer: { name: "Jane Bursar" },
    });
    expect((await ask("payment_search", { customer })).count).toBe(1);
  }
});

test("a payment is found by its id, its order or its reference, and anything else names its own tool", async () => {
  const { shop, given } = await askingShop();
  const sale = given.sale({ name: "Ana Silva", reference: "Order-9", daysAgo: 90 });
  for (const payment of [sale.id, sale.orderId, "order-9"]) {
    expect(await findPayment(shop, { payment })).toMatchObject({
      capture: { id: sale.id },
      customer: { name: "Ana Silva" },
    });
  }
  const others = [
    [given.hold().id, "hold_void"],
    [given.refund(sale.id).id, "is a refund"],
    [given.subscription().id, "subscription_cancel"],
    [given.dispute(given.sale().id).id, "dispute_respond"],
  ];
  for (const [payment, words] of others)
    await expect(findPayment(shop, { payment })).rejects.toMatchObject(failure("wrong_kind", words));
  await expect(findHold(shop, sale.id)).rejects.toMatchObject(failure("wrong_kind", "refund_payment"));
  await expect(findPayment(shop, { payment: "NOSUCHPAYMENT0001" })).rejects.toMatchObject(
    failure("not_found"),
  );
});

test("an invoice with no payment through PayPal, or with two, gives no payment to refund", async () => {
  const { shop, given } = await askingShop();
  const [unpaid, cash, twice] = [given.invoice(), given.invoice(), given.invoice({ allowPartial: true })];
  given.invoicePaid(cash.id, { offline: true });
  const parts = [
    given.invoicePaid(twice.id, { amount: "30" }),
    given.invoicePaid(twice.id, { amount: "20" }),
  ];
  const of = ({ number }) => expect(findPayment(shop, { invoice: number })).rejects;
  await of(unpaid).toMatchObject(failure("not_paid", "has not been paid"));
  await of(cash).toMatchObject(failure("not_paid", "outside PayPal"));
  await of(twice).toMatchObject(failure("ambiguous", `${parts[1].id}, $20.00`));
});

test.each(["order", "invoice"])(
  "what is left of a payment by %s counts refunds made at PayPal a moment ago",
  async (road) => {
    const { shop, given } = await askingShop();
    const { id } =
      road === "order"
        ? given.sale({ daysAgo: 9 })
        : given.invoicePaid(given.invoice({ daysAgo: 9 }).id, { daysAgo: 8 });
    given.refund(id, { amount: "10", daysAgo: 2 });
    await fillBooks(shop);
    given.refund(id, { amount: "25" });
    const { refunds, refundable } = await refundsOf(shop, (await findPayment(shop, { payment: id })).capture);
    expect([refunds.length, refundable.minor]).toEqual([2, 6500]);
  },
);

test("holds, subscriptions and disputes are found by their customer, unless there are two", async () => {
  const { shop, given, advance } = await askingShop();
  const name = "Mia Chen";
  const [hold, subscription] = [given.hold({ name, reference: "H-1" }), given.subscription({ name })];
  const sale = given.sale({ name });
  const dispute = given.dispute(sale.id);
  for (const typed of [hold.id, hold.orderId, "h-1", "Mia"])
    expect((await findHold(shop, typed)).authorization.id).toBe(hold.id);
  for (const typed of [subscription.id, "Mia"])
    expect((await findSubscription(shop, typed)).id).toBe(subscription.id);
  for (const typed of [dispute.id, sale.id, "Mia"])
    expect((await findDispute(shop, typed)).id).toBe(dispute.id);

  given.hold({ name });
  given.subscription({ name, amount: "5" });
  given.dispute(given.sale({ name }).id);
  advance(MINUTE_MS);
  for (const find of [findHold, findSubscription, findDispute])
    await expect(find(shop, "Mia")).rejects.toMatchObject(failure("ambiguous"));
});

test("a method that was saved elsewhere is found, until the buyer removes it", async () => {
  const { shop, ask, given, advance } = await askingShop();
  const method = given.savedMethod({ name: "Priya Shah", card: "4242", daysAgo: 300 });
  given.sale({ name: "Omar Aziz" });
  await shop.paypal.write.chargeSavedMethod({
    requestId: "elsewhere",
    amount: { minor: 500, currency: "USD" },
    method: { vaultId: method.id, kind: "card" },
  });
  advance(180 * MINUTE_MS);
  await fillBooks(shop);
  const savedBy = async (query) => (await ask("customer_list", { query })).customers[0].saved_method;
  expect([await savedBy("priya"), await savedBy("omar")]).toEqual(["VISA ending 4242", undefined]);
  await fillBooks(shop);
  expect(await savedBy("omar")).toBeNull();

  const priya = await resolveCustomer(shop, "Priya");
  expect((await savedMethodOf(shop, priya))?.vaultId).toBe(method.id);
  given.methodRemoved(method.id);
  expect([await savedMethodOf(shop, priya), await savedBy("priya")]).toEqual([undefined, null]);
});
