import { expectSound } from "./support/looks";
import { button, card, say } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ command: "demo" });

const RETAINER = "Invoice Acme Corp $800.00 every month";

test("a retainer is set up in one sentence, runs three months, is chased when late, and stops when told", async ({
  page,
  app,
}) => {
  test.slow();
  const retainers = async () =>
    (await app.call("invoice_list", { status: "all", customer: "Acme" })).result.invoices.filter(
      ({ total }) => total.value === "800.00",
    );
  async function jump() {
    const jumped = page.waitForResponse("**/api/demo/jump", { timeout: 60_000 });
    await button(page, "Jump a month ahead").click();
    expect((await jumped).ok()).toBe(true);
    await expect(button(page, "Jump a month ahead")).toHaveAttribute("aria-busy", "false");
  }
  // The day after tomorrow, so that three months hold three of them whenever this runs, each late by the end.
  const soon = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);

  await page.goto("/");
  await say(page, `Invoice Acme Corp $800 every month starting ${soon}, due in 7 days`);
  const asked = card(page, RETAINER);
  for (const words of ["ap@acme.example", "Next dates", "When you stop it", "$800.00 every month"])
    await expect(asked).toContainText(words);
  await button(asked, "Confirm").click();
  await asked.getByRole("link", { name: "Open the schedule" }).click();
  const drawer = page.getByRole("dialog", { name: RETAINER });
  await expect(drawer).toContainText("Nothing has been due yet.");
  await button(drawer, "Close").click();
  await expect(page.getByRole("list", { name: "Next 30 days" })).toContainText("Invoice Acme Corp $800.00");
  await expectSound(page);
  expect(await retainers()).toEqual([]);

  for (let month = 0; month < 3; month++) await jump();
  const invoices = await retainers();
  expect(invoices.map(({ status }) => status)).toEqual(["unpaid", "unpaid", "unpaid"]);
  await button(page, RETAINER).click();
  await expect(drawer.getByRole("listitem").filter({ hasText: "Sent" })).toHaveCount(3);
  await expectSound(page);
  await button(drawer, "Close").click();

  await page.getByRole("button", { name: /^Remind customers at 3, 7 and 14 days late/ }).click();
  const reminders = page
    .getByRole("list", { name: "History" })
    .getByRole("listitem")
    .filter({ hasText: "Sent" });
  for (const { number } of invoices)
    await expect(reminders.filter({ hasText: `on invoice ${number}` })).toHaveCount(3);
  await expect(reminders.filter({ hasText: "Harbor Hotel" })).toHaveCount(0);

  await page.goto("/");
  await say(page, "Stop Acme's retainer");
  const stop = card(page, `Stop: ${RETAINER}`);
  await button(stop, "Confirm").click();
  await stop.getByRole("link", { name: "Open the schedule" }).click();
  await expect(drawer).toContainText("Ended");
  await button(drawer, "Close").click();
  await jump();
  expect(await retainers()).toHaveLength(3);
});

test("a payout is scheduled by the form, changed, paused, and sent by hand when it is held", async ({
  page,
  app,
  allowInConsole,
}) => {
  test.slow();
  allowInConsole(/status of 4\d\d/);
  const soon = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  async function confirm(title: string, summary: string | RegExp) {
    const dialog = page.getByRole("dialog", { name: title });
    await button(card(page, summary), "Confirm").click();
    await expect(dialog).toContainText("Confirmed by");
    await button(dialog, "Close").click();
  }

  await page.goto("/schedules");
  await button(page, "New schedule").click();
  const form = page.getByRole("dialog", { name: "New schedule" });
  await button(form, "Payout").click();
  await form.getByLabel("Vendor", { exact: true }).selectOption("Northwind Paper");
  await form.getByLabel("Amount").fill("1.250");
  await form.getByLabel("First date").fill(soon);
  await form.getByLabel("Times").fill("4");
  await expectSound(page);
  await button(form, "Review schedule").click();
  // A mistake loses nothing that was typed.
  await expect(form.getByLabel("Amount")).toHaveAccessibleDescription(/1\.250/);
  await form.getByLabel("Amount").fill("125");
  await button(form, "Review schedule").click();
  await confirm("Start a schedule", "Pay $125.00 to Northwind Paper every month, 4 times");

  await button(page, "Pay $125.00 to Northwind Paper every month").click();
  await button(page, "Change").click();
  await page.getByLabel("Amount").fill("150");
  await button(page, "Review change").click();
  await confirm("Change the schedule", "Change to: Pay $150.00 to Northwind Paper every month, 4 times");
  const drawer = page.getByRole("dialog", { name: "Pay $150.00 to Northwind Paper every month" });
  await button(drawer, "Pause").click();
  await button(page.getByRole("dialog", { name: "Pause the schedule" }), "Close").click();
  await button(drawer, "Resume").click();
  await confirm("Resume the schedule", /^Resume: Pay \$150.00/);
  await button(drawer, "Close").click();

  const byHand = await app.call("payout_send", { vendor: "Northwind", amount: "150" });
  await app.api("/api/confirm", { action_id: byHand.action.action_id });
  await button(page, "Jump a month ahead").click();
  const unsent = page.getByRole("list", { name: "Not sent" });
  await expect(unsent).toContainText("This would be a second one.", { timeout: 60_000 });
  await expect(button(page, "Jump a month ahead")).toHaveAttribute("aria-busy", "false", { timeout: 60_000 });
  await expectSound(page);
  await unsent.getByRole("button", { name: /^Send / }).click();
  await confirm("Send this one", "Pay $150.00 to Northwind Paper");
  await expect(unsent).toHaveCount(0);
});
