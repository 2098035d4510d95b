import { expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { personName } from "@/lib/paypal/wire";
import { HOUR_MS } from "@/lib/shared/time";
import { askingShop, usd } from "./asking";

const line = ({ action }, wanted) => action.lines.find(({ label }) => label === wanted)?.value;
const codes = ({ action }) => action.warnings.map(({ code }) => code);
const names = ({ customers }) => customers.map(({ name }) => name).sort();

test("card payers who share an account id are each refunded their own payment", async () => {
  const { ask, call, given } = await askingShop();
  const ada = given.sale({ name: "Ada Lee", guest: true, daysAgo: 5 });
  const bo = given.sale({ name: "Bo Lind", guest: true, daysAgo: 4 });
  given.sale({ name: "Bo Park", guest: true, daysAgo: 3 });
  given.sale({ name: "undefined undefined", guest: true, daysAgo: 2 });

  const refund = await call("refund_payment", { customer: "Ada" });
  expect([line(refund, "To"), line(refund, "Payment id")]).toEqual(["Ada Lee", ada.id]);
  const { error } = await call("refund_payment", { customer: "Bo" });
  expect(error.code).toBe("ambiguous");
  expect(line(await call("refund_payment", { customer: error.details.choices[0] }), "Payment id")).toBe(
    bo.id,
  );
  expect((await call("refund_payment", { customer: "undefined" })).error.code).toBe("not_found");
  expect((await call("refund_payment", { payment: bo.id, customer: "Ada" })).error.message).toContain(
    "from Bo Lind",
  );
  expect(names(await ask("customer_list"))).toEqual(["Ada Lee", "Bo Lind", "Bo Park"]);
  expect((await ask("payment_search")).payments[0].name).toBe("Unnamed");
});

test.each([
  [{ given_name: "undefined", surname: "undefined", alternate_full_name: "undefined undefined" }, undefined],
  [{ given_name: "Ada", surname: "NotProvided" }, "Ada"],
  [{ given_name: "null", surname: "null" }, undefined],
  [{ full_name: "N/A" }, undefined],
  [{ given_name: "Chris", surname: "Null" }, "Chris Null"],
  [{ alternate_full_name: "Fern - Field" }, "Fern - Field"],
])("the name %j is %s", (wire, name) => {
  expect(personName.parse(wire)).toBe(name);
});

test("people who share an email address stay apart, and the address alone chooses neither", async () => {
  const { ask, call, given } = await askingShop();
  const email = "till@market.example";
  const eve = given.sale({ name: "Eve Marsh", email, amount: "10", daysAgo: 400 });
  given.sale({ name: "Bo Lind", email, amount: "20", daysAgo: 3 });
  const latest = given.sale({ name: "Bo A. Lind", email, amount: "30", daysAgo: 2 });

  expect((await call("refund_payment", { customer: email })).error.code).toBe("ambiguous");
  expect(line(await call("refund_payment", { customer: "Eve" }), "Payment id")).toBe(eve.id);
  expect(line(await call("refund_payment", { customer: `Bo Lind (${email})` }), "Payment id")).toBe(
    latest.id,
  );
  expect((await ask("customer_list")).customers.map(({ paid }) => paid)).toEqual([
    [usd("50.00")],
    [usd("10.00")],
  ]);
  expect((await ask("payment_search", { customer: email })).count).toBe(3);
});

test("two firms with one bookkeeper keep their own names, debts and saved methods", async () => {
  const { ask, call, given } = await askingShop();
  const office = { contact: "Noor Haddad", email: "noor@books.example" };
  given.invoice({ name: "Acme", ...office, amount: "10" });
  given.invoice({ name: "Birch", ...office, amount: "20" });
  given.savedMethod({ name: "Acme", email: office.email });

  expect((await ask("invoice_list", { customer: "Birch" })).totals).toEqual([usd("20.00")]);
  expect((await call("payment_charge", { customer: "Birch", amount: "5" })).error.code).toBe(
    "no_saved_method",
  );
  for (const customer of ["Acme", "Birch"]) {
    const { action } = await call("invoice_create", {
      customer,
      email: office.email,
      amount: "7",
      send: true,
      repeat: true,
    });
    expect(action.counterparty).toBe(customer);
  }
});

test("a payer is found by firm and by person, so a namesake makes the name ambiguous", async () => {
  const { ask, call, given } = await askingShop();
  const firm = given.sale({ name: "Cedar Roofing LLC", contact: "Noor Haddad" });
  given.sale({ name: "Noor Vance", daysAgo: 300 });
  given.invoice({ name: "Dune Studio", contact: "Ivy Chen" });

  expect((await call("refund_payment", { customer: "Noor" })).error.code).toBe("ambiguous");
  for (const customer of ["Cedar Roofing", "Noor Haddad"]) {
    expect((await ask("payment_search", { customer })).payments).toMatchObject([
      { id: firm.id, name: "Cedar Roofing LLC", contact: "Noor Haddad" },
    ]);
  }
  expect((await ask("invoice_list", { customer: "Ivy Chen" })).count).toBe(1);
});

test("an order that names only the person, and reporting that adds the firm, are one customer", async () => {
  const { ask, given, advance } = await askingShop();
  const { id } = given.sale({ name: "Cedar Roofing LLC", contact: "Noor Haddad", daysAgo: 0 });
  await ask("payment_status", { id });
  advance(4 * HOUR_MS);
  expect((await ask("customer_list", { query: "cedar" })).customers).toMatchObject([{ payment_count: 1 }]);
  expect((await ask("customer_list")).count).toBe(1);
});

test("a saved card's charge, which reporting shows with no address, is still its owner's", async () => {
  const { shop, call, given, advance } = await askingShop();
  const { id: vaultId } = given.savedMethod({ name: "Priya Shah", card: true, daysAgo: 30 });
  const amount = { minor: 500, currency: "USD" };
  await shop.paypal.write.chargeSavedMethod({ requestId: "r", amount, method: { vaultId, kind: "card" } });
  advance(4 * HOUR_MS);
  expect((await call("refund_payment", { customer: "Priya" })).action.amount).toEqual(usd("5.00"));
});

test.each([
  ["森川 葉月", "森川葉月", 1],
  ["葉月 森川", "森川葉月", 1],
  ["森川葉月", "森川 葉月", 1],
  ["森川葉月", "森川", 1],
  ["김 민준", "김민준", 1],
  ["小森川 葉月", "森川葉月", 0],
  ["森川 葉月", "森", 0],
])("PayPal has %s, and %s finds %i", async (name, customer, count) => {
  const { ask, given } = await askingShop();
  given.sale({ name, email: "h@example.com" });
  expect((await ask("payment_search", { customer })).count).toBe(count);
  if (count) expect((await ask("payment_search", { text: customer })).count).toBe(1);
});

test("a draft, or a subscription that nobody has approved, makes and renames no customer", async () => {
  const { ask, call, confirm, given } = await askingShop();
  given.sale({ name: "Eve Marsh", email: "eve@example.com" });
  await call("invoice_create", { customer: "Bo Lind", email: "eve@example.com", amount: "5" });
  const { result } = await call("invoice_create", {
    customer: "Cy Ng",
    email: "cy@example.com",
    amount: "6",
  });
  const plan = { customer: "Di Oh", email: "di@example.com", amount: "7", interval: "month" };
  expect((await call("subscription_create", plan)).error).toBeUndefined();
  expect((await ask("payment_search", { kind: "subscription", customer: "Di Oh" })).count).toBe(1);

  expect(names(await ask("customer_list"))).toEqual(["Eve Marsh"]);
  expect((await call("refund_payment", { customer: "Bo Lind" })).error.code).toBe("not_found");
  expect((await ask("invoice_list", { customer: "Cy" })).invoices).toMatchObject([{ status: "draft" }]);
  await confirm(await call("invoice_send", { invoice: result.number }));
  expect(names(await ask("customer_list"))).toEqual(["Cy Ng", "Eve Marsh"]);
});

const PARCEL = { carrier: "UPS", number: "1Z999AA10123456784" };

test("an old payment chosen as the latest warns while reporting runs behind, and tracking waits", async () => {
  const { call, given } = await askingShop();
  const old = given.sale({ name: "Ada Lee", amount: "400", daysAgo: 20 });
  given.sale({ name: "Ada Lee", amount: "35", daysAgo: 1 / 24 });

  for (const asked of [
    await call("refund_payment", { customer: "Ada" }),
    await call("tracking_add", { customer: "Ada", ...PARCEL }),
  ]) {
    expect(asked.status).toBe("pending");
    expect(asked.action.warnings).toMatchObject([{ code: "may_not_be_latest", must_acknowledge: false }]);
    expect(line(asked, "Chosen as")).toContain("reported up to 13:00 on Jun 15, 2026");
  }
  const byId = await call("refund_payment", { payment: old.id, amount: "1" });
  expect([codes(byId), line(byId, "Chosen as")]).toEqual([[], undefined]);
});

test.each([
  ["is a week old", 7, 3 * HOUR_MS],
  ["is old, and reporting is up to date", 20, 0],
])(
  "a latest payment that %s has no warning, and its card says how far PayPal is",
  async (_, daysAgo, reportingLagMs) => {
    const { call, given } = await askingShop({ simulator: { reportingLagMs } });
    given.sale({ name: "Ada Lee", daysAgo });
    const tracked = await call("tracking_add", { customer: "Ada", ...PARCEL });
    expect([tracked.status, codes(tracked)]).toEqual(["done", []]);
    expect(line(tracked, "Chosen as")).toContain("reported up to");
  },
);

test.each([
  [503, false],
  [503, true],
  [404, false],
  [404, true],
])("while Transaction Search answers %i (books filled: %s), invoicing goes on", async (status, filled) => {
  let failing = !filled;
  const body = { name: "INVALID_REQUEST", message: "Data for the given start date is not available." };
  const intercept = (request, pass) =>
    failing && request.url.includes("/reporting/transactions")
      ? Response.json(body, { status })
      : pass(request);
  const { shop, ask, call, confirm, given, advance } = await askingShop({ intercept });
  given.invoice({ name: "Acme Corp", daysAgo: 40 });
  if (filled) await fillBooks(shop);
  failing = true;
  advance(HOUR_MS);

  for (const to of [{ customer: "Acme" }, { customer: "Bo Lind", email: "bo@example.com" }]) {
    const sent = await confirm(await call("invoice_create", { ...to, amount: "5", send: true }));
    expect(sent.status).toBe("succeeded");
  }
  expect((await ask("invoice_list", { customer: "Acme" })).count).toBe(2);
  await fillBooks(shop);
  const { error, result } = await call("payment_search", {});
  if (status === 503) expect(error.code).toBe("paypal_unavailable");
  else expect(result.notice).toContain(filled ? "has reported up to" : "reported nothing");
});
