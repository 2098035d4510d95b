import { expectSound, PHONE } from "./support/looks";
import { button, card } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ sample: false });

async function askForRefund({ app, sim }, name, amount, currency = "USD") {
  const email = `${name.toLowerCase().replace(/\W/g, "")}@example.com`;
  const sale = sim.given.sale({ name, email, amount, currency });
  const call = await app.call("refund_payment", { payment: sale.id });
  expect(call).toMatchObject({ status: "pending" });
  return call.action;
}

const moved = (sim) => sim.movements().map(({ kind, value, currency }) => `${kind} ${value} ${currency}`);

test("two tabs follow one card, and a double click refunds once", async ({ page, context, app, sim }) => {
  const other = await context.newPage();
  await page.goto("/approvals");
  await other.goto("/approvals");
  await expect(other.getByText("Nothing is waiting")).toBeVisible();

  await askForRefund({ app, sim }, "Ada Byron", "40.00");
  await askForRefund({ app, sim }, "Bo Chen", "15.00");
  for (const tab of [page, other]) await expect(tab).toHaveTitle("(2) Approvals · PayPilot");

  await button(card(page, "$40.00"), "Confirm").dblclick();
  for (const tab of [page, other]) {
    await expect(card(tab, "$40.00")).toContainText("PayPal id");
    await expect(tab).toHaveTitle("(1) Approvals · PayPilot");
  }

  // The tab that held the stream goes, and the other takes it up.
  await other.close();
  await askForRefund({ app, sim }, "Cy Dunn", "9.00");
  await expect(page.getByRole("article").getByRole("heading")).toContainText(["$40.00", "$15.00", "$9.00"]);
  expect(moved(sim)).toEqual(["refund 40.00 USD"]);
});

test("the queue works by keyboard alone", async ({ page, app, sim }) => {
  for (const amount of ["10.00", "20.00", "30.00"]) await askForRefund({ app, sim }, "Ada Byron", amount);
  await page.goto("/approvals");
  await expect(page.getByRole("article")).toHaveCount(3);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await press("j", "c");
  await expect(button(card(page, "$10.00"), "Confirm")).toBeFocused();
  expect(moved(sim)).toEqual([]);
  await press("Enter");
  await expect(card(page, "$10.00")).toContainText("PayPal id");

  await press("j", "n");
  await page.keyboard.type("She kept the jug");
  await press("Enter");
  await expect(card(page, "$20.00")).toContainText(/Dropped by.*She kept the jug/);

  await press("j", "x", "r", "Tab", "Tab");
  await expect(button(page, "Confirm 1")).toBeFocused();
  await press("Enter");
  await expect(page.getByText("1 done.")).toBeVisible();
  expect(moved(sim)).toEqual(["refund 10.00 USD", "refund 30.00 USD"]);
});

test("a review on a phone totals by currency, and confirms only what it showed", async ({
  page,
  app,
  sim,
}) => {
  await askForRefund({ app, sim }, "Ada Byron", "1200.50");
  await askForRefund({ app, sim }, `Maximiliane ${"von".repeat(20)}`, "80.00", "EUR");
  await app.call("payout_send", { vendor: "Northwind Paper", amount: "250" });
  await app.call("payout_send", { vendor: "Northwind Paper", amount: "250", repeat: true });
  await page.setViewportSize(PHONE);
  await page.goto("/approvals");
  await expect(button(card(page, "Northwind").last(), "Confirm")).toBeDisabled();
  await expectSound(page);

  await button(page, "Review all").click();
  const review = page.getByRole("dialog");
  await expect(review.getByRole("definition").first()).toHaveText("$1,700.50 + €80.00");
  await expect(button(review, "Confirm 4")).toBeDisabled();
  await expectSound(page);

  await askForRefund({ app, sim }, "Late Comer", "5.00");
  await expect(page).toHaveTitle(/^\(5\)/);
  await review.getByLabel("I have checked this").check();
  await button(review, "Confirm 4").click();
  await expect(review).toContainText(/4 done\.|2 done, 2 in progress at PayPal\./);
  expect(moved(sim)).toEqual([
    "refund 1200.50 USD",
    "refund 80.00 EUR",
    "payout 250.00 USD",
    "payout 250.00 USD",
  ]);
});

test.describe("with short-lived cards", () => {
  test.use({ settings: { PAYPILOT_ACTION_TTL_SECONDS: "2" } });

  test("an expired card is asked for again", async ({ page, app, sim }) => {
    const { approval_url } = await askForRefund({ app, sim }, "Ada Byron", "40.00");
    await app.api("/api/policy", { version: 1, approvals: { ttl_seconds: 600 } }, { method: "PUT" });
    await page.goto(approval_url);
    await expect(card(page, "$40.00")).toContainText("Nobody decided in time");
    await expect(button(page, "Confirm")).toHaveCount(0);
    await expectSound(page);

    await button(page, "Ask again").click();
    await button(page, "Confirm").click();
    await expect(card(page, "$40.00")).toContainText("PayPal id");
    await page.reload();
    await expect(page.getByText("An expired card led to this one")).toBeVisible();
    await expect(card(page, "$40.00")).toContainText("PayPal id");
    await expect(button(page, "Ask again")).toHaveCount(0);

    await page.goto("/approvals?view=history");
    await expect(page.getByRole("listitem")).toContainText(["Done", "Replaced"]);
    await page.getByLabel("Status").selectOption("Expired");
    await expect(page.getByRole("listitem")).toHaveCount(1);
    expect(moved(sim)).toEqual(["refund 40.00 USD"]);
  });
});

test("a card tells of PayPal down, then of a lost reply, then settles", async ({
  page,
  app,
  sim,
  allowInConsole,
}) => {
  allowInConsole(/503.*api\/confirm/);
  const { approval_url } = await askForRefund({ app, sim }, "Ada Byron", "40.00");
  await page.goto(approval_url);
  const refund = card(page, "$40.00");

  sim.faults.add({ on: "read", kind: "status", status: 503, times: 100 });
  await button(refund, "Confirm").click();
  await expect(refund.getByRole("alert")).toContainText("nothing was sent");
  sim.faults.clear();

  sim.faults.add({ on: "refund", kind: "lose_reply" });
  await button(refund, "Confirm").click();
  await expect(refund).toContainText("Outcome unknown");
  await expect(refund).toContainText("PayPal id", { timeout: 60_000 });
  await expect(page.getByRole("listitem").last()).toContainText("succeeded");
  expect(moved(sim)).toEqual(["refund 40.00 USD"]);
});

test("a person records an unknown outcome, and takes back an unclaimed payout", async ({
  page,
  app,
  sim,
}) => {
  const invoice = sim.given.invoice({ name: "Acme Corp", email: "ap@acme.example", amount: "300.00" });
  await app.call("invoice_mark_paid", { invoice: invoice.id, method: "cash" });
  await app.call("payout_send", { vendor: "Glaze Works", amount: "120" });
  await page.goto("/approvals");

  sim.given.unregistered("pay@glazeworks.example");
  const payout = card(page, "Glaze Works");
  await button(payout, "Confirm").click();

  sim.faults.add({ on: "invoice.payment", kind: "disconnect" });
  const cash = card(page, "$300.00");
  await button(cash, "Confirm").click();
  await expect(cash).toContainText("Look in PayPal");
  await expectSound(page);
  await cash.getByLabel("PayPal shows that").selectOption("It did not happen");
  await cash.getByLabel("What you saw").fill("The invoice shows no payment");
  await button(cash, "Record").click();
  await expect(cash).toContainText(/Failed.*The invoice shows no payment/);

  await button(payout, "Take it back").click();
  await expect(payout.first()).not.toContainText("Unclaimed");
  expect(moved(sim)).toEqual(["payout 120.00 USD", "payout_cancel 120.00 USD"]);
});
