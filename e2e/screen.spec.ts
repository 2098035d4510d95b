import { DAY_MS, HOUR_MS } from "@/lib/shared/time";
import { expectSound, loaded } from "./support/looks";
import { button, card } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ sample: false });

const rows = (page) => page.getByRole("table", { name: "Invoices" }).locator("tbody tr");

/** The server reads PayPal again at its next chance. */
const ageBooks = (app) => app.sql(`update book_parts set synced_at = synced_at - ${2 * HOUR_MS}`);

test("a list says that it loads, and shows the last copy while PayPal is slow or down", async ({
  page,
  app,
  sim,
}) => {
  sim.given.invoice({ name: "Bluebird Café", amount: "120" });
  ageBooks(app);
  await page.goto("/invoices?status=paid");
  await expect(page.getByText("No invoice has been paid yet")).toBeVisible();

  const held = [];
  await page.route("**/api/invoices?status=unpaid", (route) => void held.push(route));
  await button(page, "Unpaid").click();
  await expect(page.getByRole("status", { name: "Loading" })).toContainText(/loading/i);
  await expect(page.getByText("Nobody owes you anything")).toHaveCount(0);
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await page.unrouteAll();
  await expect(rows(page)).toHaveText([/Bluebird Café/]);

  sim.faults.add({ on: "any", kind: "pause", times: Infinity });
  ageBooks(app);
  await page.reload();
  await expect(page.getByText("PayPal is slow to answer")).toBeVisible();
  await expect(page.getByText(/last copy, read 2 h/)).toBeVisible();
  await expect(rows(page)).toHaveText([/Bluebird Café/]);

  sim.faults.clear();
  sim.faults.release();
  await expect(page.getByText("last copy")).toBeHidden();
  await expect
    .poll(async () => Date.parse((await app.api("/api/overview")).takings.as_of))
    .toBeGreaterThan(Date.now() - HOUR_MS);

  sim.faults.add({ on: "any", kind: "status", status: 503, times: Infinity });
  ageBooks(app);
  await page.goto("/overview");
  await expect(page.getByText("PayPal cannot be read")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("$120.00");
  await expectSound(page);

  sim.faults.clear();
  await expect(page.getByText("last copy")).toBeHidden();
});

test("an invoice paid twice is refunded from its drawer, which Back closes", async ({ page, app, sim }) => {
  const { id } = sim.given.invoice({ name: "Harbor Hotel", amount: "100", allowPartial: true });
  const [, second] = ["70", "30"].map((amount) => sim.given.invoicePaid(id, { amount }));
  ageBooks(app);
  const drawer = page.getByRole("dialog", { name: /^Invoice \d/ });
  await page.goto("/month-end");
  await page.goto("/invoices");
  for (const close of [
    () => page.goBack(),
    () => page.keyboard.press("Escape"),
    () => button(drawer, "Close").click(),
  ]) {
    await page.getByRole("button", { name: /Harbor Hotel/ }).click();
    await expect(drawer).toBeVisible();
    await close();
    await expect(drawer).toBeHidden();
    await expect(page).toHaveURL("/invoices");
  }

  await page.getByRole("button", { name: /Harbor Hotel/ }).click();
  await button(drawer, "Refund").click();
  await drawer.getByRole("combobox", { name: "Payment" }).selectOption(second.id);
  await expect(drawer.getByLabel("Amount")).toHaveValue("30.00");
  await expectSound(page);
  await button(drawer, "Review refund").dblclick();
  await button(card(page, /Refund \$30\.00/), "Confirm").dblclick();
  await expect(card(page, /Refund \$30\.00/)).toContainText("Done");
  expect(sim.movements()).toMatchObject([{ kind: "refund", value: "30.00" }]);
  expect((await app.api("/api/audit?event=action.repeated")).entries).toEqual([]);

  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goBack();
  await expect(page).toHaveURL("/month-end");

  const future = new Date(Date.now() + 40 * DAY_MS).toISOString().slice(0, 10);
  await page.getByLabel("To", { exact: true }).fill(future);
  await expect(page.getByRole("row").last()).toContainText("Balance so far");
  await page.getByLabel("From", { exact: true }).fill(future);
  await expect(page.getByText("These days have not begun.")).toBeVisible();
  await expect(page.getByRole("table")).toHaveCount(0);
});

test("a save on Policy keeps another person's edit, and says what it would block", async ({
  page,
  app,
  allowInConsole,
}) => {
  allowInConsole(/409.*api\/policy/);
  const form = page.getByRole("dialog");
  const payoutLimits = async () => (await app.api("/api/policy")).policy.payout;
  await page.goto("/policy");
  await button(page, "Edit the limits on payouts in USD").click();
  await form.getByLabel("Cap per payment").fill("300");

  const { policy } = await app.api("/api/policy");
  const theirs = { ...policy, payout: { ...policy.payout, max_per_24h: { USD: "700.00" } } };
  await app.api("/api/policy", theirs, { method: "PUT" });
  // The second half of a double click must not save past the notice.
  await button(form, "Save").dblclick({ delay: 150 });
  await expect(form).toContainText("Cap per 24 hours is now 700.00, as shown below.");
  expect((await payoutLimits()).max_per_payment).toEqual({ USD: "500.00" });
  await button(form, "Save").click();
  await expect(form).toBeHidden();
  expect(await payoutLimits()).toMatchObject({
    max_per_payment: { USD: "300.00" },
    max_per_24h: { USD: "700.00" },
  });

  await page
    .getByRole("region", { name: "Payouts" })
    .getByRole("button", { name: /^(Add|Set)/ })
    .click();
  await form.getByLabel("Currency").selectOption("EUR");
  await form.getByLabel("Cap per payment").fill("100");
  await button(form, "Save").click();
  await expect(form).toContainText(
    "Every payout in EUR would be refused, until it too has a cap per 24 hours.",
  );
  expect((await payoutLimits()).max_per_payment).toEqual({ USD: "300.00" });
});

test.describe("in the sample shop", () => {
  test.use({ sample: true, viewport: { width: 1280, height: 800 } });

  test("no deadline is cut off at 1280 px, and the log shows no raw time", async ({ page, app }) => {
    for (const path of ["/", "/overview"]) {
      await page.goto(path);
      await loaded(page);
      const cutOff = await page.locator("main a time").evaluateAll((times) =>
        times.map((time) => {
          let line = time.parentElement;
          while (getComputedStyle(line).display === "inline") line = line.parentElement;
          return line.scrollWidth > line.clientWidth && line.textContent;
        }),
      );
      expect(new Set(cutOff), path).toEqual(new Set([false]));
    }

    await app.call("refund_payment", { customer: "John" });
    app.sql("update audit_log set summary = 'Restored a backup of 2026-06-15T16:00:00.000Z.'");
    await page.goto("/audit");
    await expect(page.getByRole("row").last()).toContainText(/backup of Jun 15, 2026, 4:00\sPM\./);
  });
});
