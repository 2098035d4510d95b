import { readFileSync } from "node:fs";
import { expectSound } from "./support/looks";
import { button, card, say } from "./support/screen";
import { expect, test } from "./support/test";

const rows = (page, table) => page.getByRole("table", { name: table }).locator("tbody tr");
const dialog = (page, name) => page.getByRole("dialog", { name, exact: true });

async function confirm(page, title, summary) {
  await button(card(page, summary), "Confirm").click();
  await expect(card(page, summary)).toContainText("Confirmed by");
  await expect(card(page, summary)).toContainText("Done");
  await button(dialog(page, title), "Close").click();
}

test("a merchant chases from the Overview, then cancels one invoice and settles another", async ({
  page,
  sim,
}) => {
  const reminders = () => sim.emails().filter(({ kind }) => kind === "reminder");
  const before = reminders().length;
  await page.goto("/overview");
  await expect(page.getByRole("definition").filter({ hasText: "4 invoices" })).toContainText(
    "$2,377.66+ €420.00",
  );
  await button(page, "Show as table").click();
  await expect(rows(page, "Sales, refunds and fees in USD")).toHaveCount(30);

  await button(page, "Chase everyone overdue").click();
  await expect(card(page, /Remind 4 customers/)).toContainText("Bluebird Café");
  expect(reminders()).toHaveLength(before);
  await expect(card(page, /Remind 4/)).toContainText("Overdue: 74 days");
  await expectSound(page);
  await button(card(page, /Remind 4 customers/), "Confirm").click();
  await expect(card(page, /Remind 4 customers/)).toContainText("4 reminded.");
  await expect(page.getByRole("table", { name: "Rows" }).locator("tbody")).toContainText(
    Array(4).fill("Reminded"),
  );
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: /Osteria Luna.*overdue/ }).click();
  await expect(dialog(page, "Invoice 1006")).toContainText("Still due$441.66");
  await expectSound(page);
  await button(page, "Cancel invoice").click();
  await confirm(page, "Cancel invoice", /1006/);
  await expect(dialog(page, "Invoice 1006")).toContainText("Cancelled");
  await page.keyboard.press("Escape");
  await expect(rows(page, "Invoices")).toHaveCount(3);

  await page.getByRole("searchbox").fill("harbor");
  await expect(page.getByRole("heading", { name: "1 invoice · $1,256.00 still due" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("harbor");
  await page.getByRole("button", { name: /Harbor Hotel/ }).click();
  await button(page, "Record payment").click();
  await button(page, "Review payment").click();
  await confirm(page, "Record a payment", /\$1,256\.00/);
  await expect(page.getByRole("list", { name: "History" })).toContainText("by bank transfer, outside PayPal");

  expect(reminders()).toHaveLength(before + 4);
  expect(Object.values(sim.state.invoices).find(({ number }) => number === "1006").status).toBe("CANCELLED");
  expect(sim.movements()).toMatchObject([{ kind: "offline_payment", value: "1256.00" }]);
});

test("a merchant refunds part of a payment, releases a hold and closes the month", async ({
  page,
  sim,
  allowInConsole,
}) => {
  allowInConsole(/422/);
  await page.goto("/payments");
  await button(page, "Next page").click();
  await expect(page.getByText(/^Page 2 of/)).toBeVisible();
  await page.getByLabel("Amount").fill("12,50");
  await expect(page.getByText('"12,50" is not an amount')).toBeVisible();
  await expect(rows(page, "Payments")).toHaveCount(0);
  await page.getByLabel("Amount").fill("85");
  await page.getByRole("searchbox").fill("whitaker");
  await expect(rows(page, "Payments")).toHaveCount(1);

  await page.getByRole("button", { name: /John Whitaker/ }).click();
  await button(page, "Refund").click();
  const amount = page.getByRole("form", { name: "Refund" }).getByLabel("Amount");
  await amount.fill("850");
  await amount.press("Enter");
  await expect(amount).toHaveAttribute("aria-invalid", "true");
  await expect(amount).toHaveAccessibleDescription(/\$85\.00/);
  await amount.fill("20");
  await expectSound(page);
  await amount.press("Enter");
  await expect(card(page, /Refund \$20\.00 to John/)).toBeVisible();
  expect(sim.movements()).toEqual([]);
  await confirm(page, "Refund a payment", /Refund \$20\.00 to John/);
  await expect(dialog(page, "Payment")).toContainText("Left to refund$65.00");

  await page.goto("/payments?kind=hold");
  await page.getByRole("button", { name: /Priya Shah/ }).click();
  await button(page, "Release hold").click();
  await confirm(page, "Release the hold", /\$240\.00/);
  await expect(dialog(page, "Hold")).toContainText("Released");

  await page.goto("/month-end");
  const statement = rows(page, "From opening to closing balance in USD");
  await expect(statement.last()).toContainText("Closing balance");
  const cents = (text) => Number(text.replace("−", "-").replace(/[^\d-]/g, ""));
  const nets = (await statement.locator("td:last-child > span:first-child").allTextContents()).map(cents);
  const closing = nets.pop();
  expect(nets.reduce((sum, net) => sum + net)).toBe(closing);
  const saving = page.waitForEvent("download");
  await button(page, "Download CSV").click();
  const file = await saving;
  const [from, to] = [
    await page.getByLabel("From", { exact: true }).inputValue(),
    await page.getByLabel("To", { exact: true }).inputValue(),
  ];
  expect(file.suggestedFilename()).toBe(`paypal-${from}-to-${to}.csv`);
  const sales = Object.values(sim.state.captures).filter(({ at }) =>
    new Date(at).toISOString().startsWith(from.slice(0, 7)),
  );
  expect(sales.length).toBeGreaterThan(0);
  const csv = readFileSync(await file.path(), "utf8");
  for (const { id } of sales) expect(csv).toContain(id);

  expect(sim.movements()).toMatchObject([{ kind: "refund", value: "20.00" }, { kind: "void" }]);
});

test("the chat shows results as tables, figures and a link to copy, with a customer's text as text", async ({
  page,
  context,
  sim,
  model,
}) => {
  const name = "<img src=x> Wolfeschlegelsteinhausenbergerdorff International Hospitality Holdings";
  const invoice = sim.given.invoice({ name, email: "ap@wolfe.example", amount: "999999.99" });
  const calls = {
    account_summary: {},
    payment_search: {},
    customer_list: {},
    dispute_list: {},
    invoice_list: { status: "unpaid" },
    invoice_status: { invoice: invoice.id },
    checkout_link_create: { amount: "42.50", description: "Mug" },
  };
  model.script(
    { calls: Object.entries(calls).map(([tool, args]) => ({ name: tool, arguments: args })) },
    { text: "That is all." },
  );
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await say(page, "Show me everything, and make a link for a mug at $42.50");
  await expect(page.getByText("That is all.").first()).toBeVisible();

  await expect(page.getByText("Balance now")).toBeVisible();
  await expect(rows(page, "Disputes")).toContainText(["Marcus Bell", "Tessa Moore"]);
  await expect(rows(page, "Customers")).toHaveCount(8);
  await expect(rows(page, "Payments")).toHaveCount(8);
  await button(page, "Show 92 more").click();
  await expect(rows(page, "Payments")).toHaveCount(100);
  await button(page, "Show fewer").click();
  await expect(page.getByText(name, { exact: true }).last()).toBeVisible();
  await expectSound(page);

  await button(page, "Copy the link").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain(Object.keys(sim.state.orders).at(-1));
  expect(sim.movements()).toEqual([]);
});

test("a merchant answers one dispute and accepts another, from the page", async ({ page, sim }) => {
  await page.goto("/");
  await page.getByRole("link", { name: /2 open disputes/ }).click();
  await page.getByRole("button", { name: /Marcus Bell/ }).click();
  await button(page, "Reply").click();
  await page.keyboard.type("It left on Monday.");
  await expectSound(page);
  await button(page, "Review reply").click();
  await confirm(page, "Answer the dispute", /Send Marcus Bell a message/);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: /Tessa Moore/ }).click();
  await button(page, "Accept and refund").click();
  await confirm(page, "Answer the dispute", /Refund \$68\.00 to Tessa Moore/);
  await page.keyboard.press("Escape");
  await expect(rows(page, "Disputes")).toHaveText([/Marcus Bell/]);
  expect(JSON.stringify(sim.state.disputes)).toContain("It left on Monday.");
  expect(sim.movements().filter(({ value }) => value)).toMatchObject([{ value: "68.00" }]);

  await button(page, "Sent").click();
  await expect(rows(page, "Payments").first()).toContainText("Northwind Paper");
});

test("a part that PayPal cannot give is explained once, and never shown as zero", async ({ page }) => {
  const error = { code: "paypal_unreachable", message: "PayPal could not be reached." };
  await page.route("**/api/overview*", async (route) => {
    const overview = await (await route.fetch()).json();
    await route.fulfill({ json: { ...overview, balance: { error }, takings: { error } } });
  });
  for (const path of ["/", "/overview"]) {
    await page.goto(path);
    await expect(page.getByText("Your balance and sales could not be read")).toBeVisible();
    await expect(page.getByText(error.message)).toHaveCount(1);
    await expect(page.getByRole("definition").first()).toHaveText("Not available");
  }
  await expectSound(page);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
