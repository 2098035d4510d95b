import type { Locator, Page } from "@playwright/test";
import { expectSound, PHONE } from "./support/looks";
import { button, card } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ settings: { PAYPILOT_MODEL_BASE_URL: undefined, PAYPILOT_MODEL_ID: undefined } });

const formOf = (page: Page, name: string) => page.getByRole("form", { name, exact: true });
const field = (form: Locator, label: string) =>
  form.getByLabel(label, { exact: true }).filter({ visible: true });

async function start(page: Page, job: string): Promise<Locator> {
  await button(page, job).click();
  return formOf(page, job);
}

/** Closes the dialog that holds a card. */
const putAway = (page: Page, shown: Locator) =>
  button(page.getByRole("dialog").filter({ has: shown }), "Close").click();

async function confirm(page: Page, summary: string | RegExp): Promise<void> {
  const shown = card(page, summary);
  await button(shown, /^Confirm/).click();
  await expect(shown).toContainText("Confirmed by");
  await putAway(page, shown);
}

async function payAs(buyer: Page, url: string, name: string, action: RegExp): Promise<void> {
  await buyer.goto(url);
  await buyer.getByLabel("Your name").fill(name);
  await buyer.getByLabel("Your email").fill(`${name.split(" ")[0].toLowerCase()}@buyer.example`);
  await buyer.getByRole("button", { name: action }).click();
}

const linkOn = (receipt: Locator) => receipt.getByRole("link", { name: /^http/ }).innerText();

test("a week's jobs are done from the pages, with no model", async ({
  page,
  sim,
  newBrowser,
  allowInConsole,
}) => {
  test.slow();
  allowInConsole(/status of 422/);
  const buyer = await (await newBrowser()).newPage();
  let seen = 0;
  /** What calls have done with money since the last look. */
  function moved() {
    const fresh = sim.movements().slice(seen);
    seen += fresh.length;
    return fresh.map(({ kind, value, email }) => `${kind} ${value} ${email}`);
  }

  await page.goto("/invoices");
  await expect(page.getByRole("banner")).toContainText("No model");

  await test.step("write and send an invoice, and record its check", async () => {
    await page.getByRole("link", { name: "New invoice" }).click();
    const editor = page.getByRole("main");
    await field(editor, "Customer").fill("Acme Corp");
    await field(editor, "Item").fill("Lobby tiles");
    await field(editor, "Quantity").fill("40");
    await field(editor, "Price").fill("7.25");
    await button(editor, "Review and send").click();
    await confirm(page, /invoice for \$290\.00/);
    const invoice = Object.values(sim.state.invoices).at(-1);
    expect(sim.emails().at(-1)).toMatchObject({ invoiceId: invoice.id, to: "ap@acme.example" });

    await button(page, "Record payment").click();
    await page.getByLabel("Paid by").selectOption("Check");
    await button(page, "Review payment").click();
    await confirm(page, /Record \$290\.00/);
    expect(invoice).toMatchObject({ status: "MARKED_AS_PAID", payments: [{ method: "CHECK" }] });
    expect(moved()).toEqual(["offline_payment 290.00 ap@acme.example"]);
  });

  await test.step("pay a vendor, by keyboard, after a slip and a refusal", async () => {
    await page.goto("/payments");
    await button(page, "Pay a vendor").press("Enter");
    const form = formOf(page, "Pay a vendor");
    await expect(form).toContainText("Up to $100.00 can go at once");
    await page.keyboard.type("River");
    await expect(form).toContainText("Paid at accounts@riverbedclay.example");
    for (const text of ["12,50", "", "RC-88"]) {
      await page.keyboard.press("Tab");
      await page.keyboard.type(text);
    }
    await page.keyboard.press("Enter");
    await expect(field(form, "Amount")).toHaveAccessibleDescription(/"12,50" is not an amount/);
    await expect(field(form, "Amount")).toBeFocused();
    await expectSound(page);

    await field(form, "Amount").fill("640");
    await page.keyboard.press("Enter");
    await expect(page.getByText("Refused: over the cap for one payment")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(field(form, "Bill number")).toHaveValue("RC-88");
    await field(form, "Amount").fill("240");
    await page.keyboard.press("Enter");
    await expect(card(page, /Pay \$240\.00/)).toBeVisible();
    expect(moved()).toEqual([]);
    await confirm(page, "Pay $240.00 to Riverbed Clay Supply");
    await expect(button(page, "Pay a vendor")).toBeFocused();
    expect(moved()).toEqual(["payout 240.00 accounts@riverbedclay.example"]);
  });

  await test.step("sell by a link that saves the buyer's method", async () => {
    await page.getByRole("link", { name: "Links" }).click();
    const form = await start(page, "New link");
    await button(form, "Items").click();
    await field(form, "Item 1").fill("Stoneware mug");
    await field(form, "Quantity").fill("3");
    await button(form, "Add an item").click();
    await page.keyboard.type("Gift box");
    await form.getByLabel("Save their payment method").check();
    await button(form, "Make the link").click();
    await expect(field(form, "Price").last()).toHaveAccessibleDescription(/not in your catalog/);
    await expectSound(page);
    await field(form, "Price").last().fill("4");
    await button(form, "Make the link").click();
    const receipt = card(page, /pay you \$131\.50/);
    await expect(receipt.getByRole("img", { name: "QR code of the link" })).toBeVisible();
    await expectSound(page);
    await payAs(buyer, await linkOn(receipt), "Nadia Farouk", /^Pay /);
    await expect.poll(moved).toEqual(["capture 131.50 nadia@buyer.example"]);
    await putAway(page, receipt);
  });

  await test.step("fill a class by one reusable link, and close it", async () => {
    const form = await start(page, "New link");
    await form.getByLabel("Many buyers").check();
    await field(form, "Amount").fill("45");
    await field(form, "What it is for").fill("Raku evening");
    await button(form, "Make the link").click();
    await putAway(page, card(page, /pay you \$45\.00 each/));
    await page.getByRole("button", { name: /^Raku evening/ }).click();
    const drawer = page.getByRole("dialog", { name: "Reusable link" });
    await expectSound(page);
    const saved = page.waitForEvent("download");
    await drawer.getByRole("link", { name: "Save the QR code" }).click();
    expect((await saved).suggestedFilename()).toBe(`${Object.keys(sim.state.links)[0]}.svg`);
    const url = await linkOn(drawer);
    for (const name of ["Omar Lind", "Pia Novak"]) {
      await payAs(buyer, url, name, /^Pay /);
      await expect(buyer.getByText("This order is paid.")).toBeVisible();
    }
    await button(drawer, "Close the link").click();
    await confirm(page, 'Close the link for "Raku evening" at $45.00');
    await button(drawer, "Close").click();
    await expect(page.getByText("None is open")).toBeVisible();
    expect((await buyer.request.get(url)).status()).toBe(404);
    expect(sim.ledger().slice(-2)).toMatchObject([{ minor: 4500 }, { minor: 4500 }]);
  });

  await test.step("charge a saved method, on a phone", async () => {
    const before = page.viewportSize();
    await page.setViewportSize(PHONE);
    await page.goto("/payments");
    const form = await start(page, "Charge or hold");
    await field(form, "Customer").fill("John Whitaker");
    await button(form, "Items").click();
    await field(form, "Item 1").fill("Serving bowl");
    await button(form, "Review charge").click();
    await expect(field(form, "Customer")).toHaveAccessibleDescription(/has no saved payment method/);
    await field(form, "Customer").fill("Nadia");
    await expect(field(form, "Customer")).toHaveAccessibleDescription(/Nadia Farouk pays with PayPal/);
    await expectSound(page);
    await button(form, "Review charge").click();
    await confirm(page, /^Charge Nadia Farouk \$68\.00/);
    expect(moved()).toEqual(["charge 68.00 nadia@buyer.example"]);
    await page.setViewportSize(before);
  });

  await test.step("hold a deposit and keep part of it, and release another", async () => {
    const form = await start(page, "Charge or hold");
    await field(form, "Customer").fill("nadia@buyer.example");
    await form.getByLabel("Place a hold").check();
    await field(form, "Amount").fill("200");
    await button(form, "Review hold").click();
    // It is not priced from the catalog, which the approver must acknowledge.
    await card(page, /^Hold/).getByRole("checkbox").check();
    await confirm(page, /^Hold \$200\.00/);

    await button(page, "Holds").click();
    await page.getByRole("button", { name: /Nadia Farouk/ }).click();
    await button(page, "Capture").click();
    const capture = formOf(page, "Capture");
    await field(capture, "Amount").fill("75");
    await capture.getByLabel("Release what is not captured").check();
    await button(capture, "Review capture").click();
    await confirm(page, /\$75\.00/);
    await button(page, "Close").click();
    await page.getByRole("button", { name: /Priya Shah/ }).click();
    await button(page, "Release hold").click();
    await confirm(page, /Priya/);
    await button(page, "Close").click();
    expect(moved()).toEqual([
      "hold 200.00 nadia@buyer.example",
      "capture 75.00 nadia@buyer.example",
      expect.stringMatching(/^void .* priya/),
    ]);
    expect(Object.values(sim.state.authorizations).at(-1).status).toBe("CAPTURED");
  });

  await test.step("start a subscription, and end it", async () => {
    const form = await start(page, "New subscription");
    await field(form, "Customer").fill("Quentin Abara");
    await field(form, "Amount").fill("30");
    await field(form, "How often").selectOption("quarter");
    await button(form, "Make the link").click();
    await expect(field(form, "Customer")).toHaveAccessibleDescription(/give their email address/);
    await expectSound(page);
    await field(form, "Email").fill("quentin@buyer.example");
    await button(form, "Make the link").click();
    const receipt = card(page, /Quentin Abara/);
    await payAs(buyer, await linkOn(receipt), "Quentin Abara", /subscribe/i);
    const subscription = () => Object.values(sim.state.subscriptions).at(-1);
    await expect.poll(subscription).toMatchObject({ status: "ACTIVE", lastPayment: { minor: 3000 } });
    expect(sim.state.plans[subscription().planId].cycles).toMatchObject([
      { interval: { unit: "MONTH", count: 3 } },
    ]);
    await putAway(page, receipt);

    await button(page, "Subscriptions").click();
    await page.getByRole("button", { name: /Quentin Abara/ }).click();
    await button(page, "Cancel subscription").click();
    await confirm(page, /^Stop billing Quentin/);
    await button(page, "Close").click();
    expect(subscription().status).toBe("CANCELLED");
  });

  await test.step("track the order, refund one mug of three, then recall the gift box", async () => {
    await page.goto("/payments?amount=131.50");
    await page.getByRole("button", { name: /Nadia Farouk/ }).click();
    await button(page, "Add tracking").click();
    await page.getByLabel("Carrier").fill("UPS");
    await page.getByLabel("Tracking number").fill("1Z999AA10123456784");
    await page.keyboard.press("Enter");
    await putAway(page, card(page, /1Z999AA10123456784/));
    const sale = Object.values(sim.state.captures).find(({ minor }) => minor === 13150);
    expect(sale.trackers).toMatchObject([{ number: "1Z999AA10123456784" }]);

    const refund = await start(page, "Refund");
    await field(refund, "What to refund").selectOption("Stoneware mug");
    await field(refund, "Quantity").fill("4");
    await button(refund, "Review refund").click();
    await expect(field(refund, "Quantity")).toHaveAccessibleDescription(/has 3 of "Stoneware mug" left/);
    await expectSound(page);
    await field(refund, "Quantity").fill("1");
    await button(refund, "Review refund").click();
    await confirm(page, /^Refund \$42\.50/);
    await field(await start(page, "Refund"), "What to refund").selectOption("Stoneware mug");
    await expect(field(refund, "Quantity")).toHaveValue("2");
    await button(page, "Close").click();
    expect(moved()).toEqual(["refund 42.50 nadia@buyer.example"]);

    const recall = await start(page, "Recall an item");
    await field(recall, "Item").fill("Teapot stand");
    await button(recall, "Review refunds").click();
    await expect(field(recall, "Item")).toHaveAccessibleDescription(/^No payment from/);
    await expectSound(page);
    await field(recall, "Item").fill("Gift box");
    await button(recall, "Review refunds").click();
    await confirm(page, /\$4\.00/);
    await expect.poll(moved).toEqual(["refund 4.00 nadia@buyer.example"]);
  });
});

test("only what can be done is offered, and the page says why", async ({
  page,
  app,
  sim,
  newBrowser,
  allowInConsole,
}) => {
  allowInConsole(/api\/links/);
  await app.api("/api/policy", { version: 1 }, { method: "PUT" });
  sim.given.lacks("links");
  await page.goto("/payments");
  await button(page, "Pay a vendor").click();
  await expect(page.getByRole("dialog")).toContainText("There are no vendors yet");

  await page.goto("/links");
  await expect(page.getByText("tick Payment Links and Buttons")).toBeVisible();
  const form = await start(page, "New link");
  await expect(field(form, "Amount")).toBeVisible();
  await expect(form.getByLabel("Many buyers")).toHaveCount(0);

  const viewer = await (await newBrowser(await app.addKey("Bookkeeper", "viewer"))).newPage();
  await viewer.goto("/payments");
  await expect(viewer.getByRole("table", { name: "Payments" })).toBeVisible();
  await expect(
    viewer.getByRole("button", { name: /Pay a vendor|Charge|New subscription|Recall/ }),
  ).toHaveCount(0);
});
