import { addDays, dayOf } from "@/lib/shared/time";
import { EVERY_WAY, expectSound, PHONE } from "./support/looks";
import { button, card } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ settings: { PAYPILOT_MODEL_BASE_URL: undefined, PAYPILOT_MODEL_ID: undefined } });

const field = (within, label) => within.getByLabel(label, { exact: true });
const line = (page, number) => page.getByRole("group", { name: `Line ${number}` });
const total = (page) => page.getByRole("status").filter({ hasText: "Total" });
const drawer = (page) => page.getByRole("dialog", { name: /^Invoice \d/ });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const newest = (sim) => Object.values(sim.state.invoices).at(-1);

async function confirm(page, summary) {
  await button(card(page, summary), "Confirm").click();
  await expect(card(page, summary)).toContainText("Done");
  await page.keyboard.press("Escape");
}

test("with no model, an invoice is written by keyboard, sent, changed and duplicated", async ({
  page,
  sim,
  allowInConsole,
}) => {
  allowInConsole(/42\d|404/);
  const emails = sim.emails().length;
  const keys = async (...steps) => {
    for (const step of steps) {
      if (/^(Tab|Enter|Space)$/.test(step)) await page.keyboard.press(step);
      else await page.keyboard.type(step);
    }
  };
  await page.goto("/invoices");
  await link(page, "New invoice").press("Enter");
  await expect(field(page, "Customer")).toBeFocused();
  await keys("Enter");
  await expect(field(page, "Customer")).toHaveAccessibleDescription("Say who the invoice is for.");
  await expect(field(page, "Item")).toHaveAccessibleDescription("Say what the invoice is for.");
  await expect(page.locator("option[value='Serving bowl']")).toBeAttached();

  await keys("Nadia Brandt", "Tab", "Tab", "books@brandt.example", "Tab", "PO-7", "Tab");
  await keys("serving bowl", "Tab", "3", "Tab", "Tab", "Tab", "Enter");
  await expect(field(line(page, 1), "Price")).toHaveValue("68.00");
  // The second row stays empty.
  await button(page, "Add a line").press("Enter");
  await keys("Permit", "Tab", "Tab", "12,50", "Tab", "Space", "Tab", "Tab", "Enter");
  await keys("Returned crate", "Tab", "Tab", "-20", "Enter");
  const price = field(line(page, 3), "Price");
  await expect(price).toBeFocused();
  await expect(price).toHaveAccessibleDescription(/"12,50" is not an amount/);
  await expect(total(page)).toHaveText("Total —");
  await expectSound(page);
  await price.fill("12.50");
  await field(page, "Tax (%)").fill("8.25");
  await field(page, "Discount").fill("10%");
  await field(page, "Deposit").fill("50%");
  await field(page, "Note to the customer").fill("Thank you");
  // 90% of 196.50, and the tax on 90% of 204 and of -20.
  await expect(total(page)).toHaveText("Total $190.51");
  await expectSound(page, EVERY_WAY);

  await button(page, "Review and send").click();
  await expect(field(page, "Customer")).toHaveAccessibleDescription(/No customer .* give their email/);
  await field(page, "Email").fill("nadia@brandt.example");
  await field(page, "Due date").fill("2020-01-01");
  await button(page, "Review and send").click();
  await expect(field(page, "Due date")).toHaveAccessibleDescription(/before the invoice's date/);
  await field(page, "Due date").fill(addDays(dayOf(Date.now(), "UTC"), 14));
  await button(page, "Review and send").dblclick();
  await expect(card(page, /invoice for \$190\.51/)).toContainText("Minimum payment$95.26");
  expect(sim.emails()).toHaveLength(emails);
  await confirm(page, /invoice for \$190\.51/);
  await expect(drawer(page)).toContainText("Permit (no tax)");
  const sent = newest(sim);
  expect(sent).toMatchObject({ status: "SENT", minor: 19051 });

  await link(page, "Edit").click();
  await button(page, "Review changes").click();
  await expect(page.getByText("Nothing has been changed yet.")).toBeVisible();
  await button(page, "Remove line 3").click();
  await field(page, "Note to the customer").clear();
  await expect(total(page)).toHaveText("Total $210.00");
  await button(page, "Review changes").click();
  const change = card(page, /Change invoice/);
  await expect(change.locator("tbody tr")).toHaveText([
    /^Total.*210/,
    /^Items/,
    /^Tax/,
    /^Note.*Thank you.*None/,
  ]);
  // Dropping the card loses nothing that was typed.
  await button(change, "Drop").click();
  await button(change, "Drop the card").click();
  await expect(change).toContainText("Dropped by");
  await page.keyboard.press("Escape");
  await button(page, "Review changes").click();
  await confirm(page, /Change invoice/);
  await expect(drawer(page)).toContainText("Still due$210.00");

  await link(page, "Duplicate").click();
  await expect(page.getByText(/^A copy of invoice/)).toBeVisible();
  await expect(field(page, "Reference")).toHaveValue("");
  await expect(field(page, "Copy to")).toHaveValue("books@brandt.example");
  await field(line(page, 1), "Quantity").fill("4");
  await field(page, "Customer").fill("Acme Corp");
  await expect(field(page, "Email")).toHaveAccessibleDescription("On record: ap@acme.example");
  await button(page, "Save draft").click();
  await expect(card(page, /Draft an invoice/)).toContainText("Drafted invoice");
  await page.keyboard.press("Escape");
  await expect(drawer(page)).toContainText("Draft");
  const { configuration, detail } = sent.document;
  expect(newest(sim)).toMatchObject({
    status: "DRAFT",
    minor: 27625,
    document: {
      configuration,
      additional_recipients: [],
      primary_recipients: [{ billing_info: { email_address: "ap@acme.example" } }],
      detail: { payment_term: detail.payment_term },
    },
  });
  expect(
    sim
      .emails()
      .slice(emails)
      .map(({ kind }) => kind),
  ).toEqual(["invoice", "update"]);
});

test("on a phone, a draft is edited and shared, and a payment is recorded and undone", async ({
  page,
  app,
  sim,
  allowInConsole,
}) => {
  allowInConsole(/422/);
  await page.setViewportSize(PHONE);
  const emails = sim.emails().length;
  await app.call("invoice_create", { customer: "Acme", amount: "400", description: "Tiles" });
  const invoice = newest(sim);
  await page.goto(`/invoices?invoice=${invoice.id}`);
  await link(page, "Edit").click();
  await field(page, "Price").fill("450");
  // What another changes meanwhile is kept.
  await app.call("invoice_update", { invoice: invoice.id, reference: "PO-9" });
  await button(page, "Save draft").click();
  await expect(card(page, /Change invoice/)).toContainText("$450.00");
  await page.keyboard.press("Escape");
  await expect(drawer(page)).toContainText("PO-9");

  await button(page, "Get the link").click();
  await confirm(page, /Get a link/);
  await expect(drawer(page).getByRole("link", { name: new RegExp(invoice.id) })).toBeVisible();
  expect([invoice.status, sim.emails().length]).toEqual(["UNPAID", emails]);

  await button(page, "Record payment").click();
  await field(page, "Amount").fill("451");
  await field(page, "Paid by").selectOption("Check");
  const day = addDays(dayOf(Date.now(), "UTC"), -3);
  await field(page, "Paid on").fill(day);
  await button(page, "Review payment").click();
  await expect(field(page, "Amount")).toHaveAccessibleDescription(/only \$450\.00 due/);
  await expectSound(page);
  await field(page, "Amount").fill("450");
  await button(page, "Review payment").click();
  await confirm(page, /Record \$450\.00/);
  expect(invoice.payments).toMatchObject([{ method: "CHECK", day }]);

  await button(page, "Undo the payment of $450.00").click();
  await confirm(page, /Remove the recorded payment/);
  await expect(drawer(page)).toContainText("Still due$450.00");
  expect(invoice.payments).toEqual([]);

  await button(page, "Send invoice").click();
  await confirm(page, /Send Acme/);
  await button(page, "Remind with a note").click();
  await field(page, "Note to the customer").fill("The check bounced");
  await button(page, "Review reminder").click();
  await confirm(page, /Remind/);
  expect(sim.emails().slice(emails)).toMatchObject([{ kind: "invoice" }, { note: "The check bounced" }]);
});

test("typing outlasts a visit to another page, and neither Discard nor a saved invoice", async ({ page }) => {
  const leave = () => page.getByRole("navigation").getByRole("link", { name: "Invoices" }).click();
  const begin = () => link(page, "New invoice").click();
  await page.goto("/invoices");
  await begin();
  await field(page, "Reference").fill("PO-7");
  await leave();
  await begin();
  await expect(field(page, "Reference")).toHaveValue("PO-7");
  await expect(page.getByText("What you typed earlier is still here")).toBeVisible();
  await expectSound(page);
  await link(page, "Discard").click();
  await begin();
  await expect(field(page, "Reference")).toHaveValue("");

  await field(page, "Customer").fill("Acme Corp");
  await field(page, "Item").fill("Tiles");
  await field(page, "Price").fill("40");
  await button(page, "Save draft").click();
  await expect(card(page, /Draft an invoice/)).toContainText("Drafted invoice");
  await page.goBack();
  await begin();
  await expect(field(page, "Item")).toHaveValue("");
});
