import { readFileSync } from "node:fs";
import { expectSound, PHONE } from "./support/looks";
import { button, card, say } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ sample: false });

const rowsIn = (place) => place.getByRole("table").locator("tbody");
const paidTo = (sim) => sim.movements().map(({ email, value }) => `${email} ${value}`);
const setPolicy = (app, policy) => app.api("/api/policy", { version: 1, ...policy }, { method: "PUT" });
const vendorOf = (number) => ({ name: `Émile Contractor ${number}`, email: `c${number}@vendor.example` });
const vendorsTo = (count) => Array.from({ length: count }, (_, index) => vendorOf(index + 1));

async function acknowledge(place) {
  await expect(button(place, "Confirm")).toBeDisabled();
  for (const box of await place.getByLabel("I have checked this").all()) await box.check();
}

test("a pay run is searched, trimmed, stopped and tried again on a phone, and pays each person once", async ({
  page,
  app,
  sim,
}) => {
  const vendors = vendorsTo(24);
  await setPolicy(app, { vendors });
  const rows = vendors.map(({ name }, index) => ({ vendor: name, amount: `${10 + index}` }));
  const { action } = await app.call("batch_create", {
    kind: "payout",
    rows: [...rows, { vendor: "Nobody", amount: "5" }],
  });
  await page.setViewportSize(PHONE);
  await page.goto(action.approval_url);
  const first = card(page, "Pay $516.00 to 24 vendors");
  await expect(first).toContainText(
    /24, and 1 left out.*Balance.*LargestRow 24, Émile Contractor 24: \$33\.00/,
  );
  await expect(rowsIn(first)).toHaveCount(6);
  expect((await first.boundingBox()).height).toBeLessThan(3 * PHONE.height);
  await expectSound(page);

  await button(first, "Left out 1").click();
  await expect(rowsIn(first)).toHaveText([/25.*Nobody.*not one of your vendors/]);
  await first.getByLabel("Search the rows").fill("emile 33.00");
  await first.getByLabel("Include row 24").uncheck();
  await expect(rowsIn(first)).toHaveCount(1);
  await expect(button(first, "Confirm")).toHaveCount(0);
  await button(first, "Draw a new card").click();

  const run = card(page, "Pay $483.00 to 23 vendors");
  await expect(run).toBeFocused();
  await expect(first).toHaveCount(0);
  sim.faults.add({ on: "payout.create", kind: "status", status: 422 });
  sim.faults.add({ on: "payout.create", kind: "status", status: 429, skip: 19, times: Infinity });
  await acknowledge(run);
  await button(run, "Confirm").dblclick();
  await expect(run).toContainText("19 paid, 1 failed, 2 left out, 3 to go.");
  await expect(run.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "20");
  await expectSound(page);
  await button(run, "Stop").click();
  await expect(run).toContainText(
    /Partly done.*19 paid, 1 failed, 3 stopped, 2 left out\..*in 4 rows, was not paid/s,
  );
  await expect(rowsIn(run)).toHaveCount(4);
  await expectSound(page);

  const saving = page.waitForEvent("download");
  await button(run, "Download the rows as CSV").click();
  const lines = readFileSync(await (await saving).path(), "utf8")
    .trim()
    .split("\r\n");
  expect([lines.length, lines.filter((line) => line.includes(",succeeded,")).length]).toEqual([26, 19]);

  sim.faults.clear();
  await button(run, "Try the failed ones again").click();
  const again = card(page, /to 4 vendors/);
  await button(again, "Confirm").click();
  await expect(again).toContainText("4 paid.", { timeout: 90_000 });
  await page.reload();
  await expect(again).toContainText("4 paid.");
  await expect(button(page, "Try the failed ones again")).toHaveCount(0);
  expect(paidTo(sim).sort()).toEqual(
    vendors
      .slice(0, 23)
      .map(({ email }, index) => `${email} ${10 + index}.00`)
      .sort(),
  );
});

test("a card of 5,000 rows holds a page of them at a time, and finds the last", async ({ page, app }) => {
  await setPolicy(app, { vendors: vendorsTo(1) });
  const sheet = Array.from({ length: 5000 }, (_, index) => `${vendorOf(1).name},1.00,PO-${index + 1}`);
  const uploaded = await page.request.post("/api/files?name=run.csv", {
    data: ["Vendor,Amount,Deal", ...sheet].join("\n"),
  });
  const { action } = await app.call("batch_create", {
    kind: "payout",
    file: (await uploaded.json()).file.file_id,
  });
  await page.goto(action.approval_url);
  const run = card(page, "$5,000.00");
  await button(run, "Show all 5,000 rows").click();
  await expect(rowsIn(run)).toHaveCount(100);
  await run.getByLabel("Include row 2:").uncheck();
  await button(run, "Next rows").click();
  await expect(rowsIn(run).first()).toContainText("PO-101");
  await run.getByLabel("Search the rows").fill("po-5000");
  await run.getByLabel("Include row 5001").uncheck();
  await button(run, "Draw a new card").click();
  await expect(card(page, "$4,998.00")).toContainText("4,998, and 2 left out");
});

test("the owner asks for two approvers, and a card tells each where it stands", async ({
  page,
  app,
  sim,
  newBrowser,
}) => {
  const [botKey, danaKey, eliKey] = [
    await app.addKey("Bot", "agent"),
    await app.addKey("Dana", "approver"),
    await app.addKey("Eli", "approver"),
  ];
  await page.goto("/policy");
  await button(page, "Require two approvers").click();
  await page.getByLabel("Needed above").fill("$100");
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "Two approvers" })).toContainText("Above $100.00");
  await page.getByLabel("Amount", { exact: true }).fill("100.01");
  await page.getByLabel("Vendor", { exact: true }).fill("Northwind Paper");
  await button(page, "Check").click();
  await expect(page.getByText("It would wait for two approvers")).toBeVisible();
  await expectSound(page);

  await app.call("payout_send", { vendor: "Northwind Paper", amount: "250" }, botKey);
  const [dana, eli] = [
    await (await newBrowser(danaKey)).newPage(),
    await (await newBrowser(eliKey)).newPage(),
  ];
  for (const each of [page, dana, eli]) await each.goto("/approvals");
  const [owners, danas, elis] = [page, dana, eli].map((each) => card(each, "$250.00"));
  await expect(owners).toContainText("Needs two approvers");
  await button(danas, "Confirm").dblclick();
  await expect(danas).toContainText("You have approved this.");
  await expect(button(danas, "Confirm")).toHaveCount(0);
  await expect(owners).toContainText(/Needs a second approver.*Approved byDana · 1 of 2/);
  await dana.context().close();

  await app.api("/api/keys/Bot", undefined, { method: "DELETE" });
  await expect(owners).toContainText("That key has been revoked");
  await expectSound(page);
  await app.api("/api/keys/Dana", undefined, { method: "DELETE" });
  await expect(owners).toContainText("Needs two approvers");
  await button(owners, "Confirm").click();
  await expect(elis).toContainText("Yours is the second approval");
  expect(paidTo(sim)).toEqual([]);
  await button(elis, "Confirm").click();
  await expect(owners).toContainText(/Confirmed by.+ and Eli/);
  await expect.poll(() => paidTo(sim)).toEqual(["billing@northwind.example 250.00"]);
});

test("in the chat an agent confirms its own small payment and no larger, and a viewer only asks", async ({
  app,
  sim,
  model,
  newBrowser,
}) => {
  await setPolicy(app, {
    refund: { max_per_24h: { USD: "500" }, auto_approve_up_to: { USD: "50" } },
    approvals: { forbid_self_approval: true },
  });
  const sale = sim.given.sale({ name: "Ada Byron", email: "ada@example.com", amount: "200.00" });
  const refund = (amount) => ({
    calls: [{ name: "refund_payment", arguments: { payment: sale.id, amount } }],
  });
  model.script(refund("20"), { text: "One." }, refund("90"), { text: "Two." }, refund("80"), {
    text: "Three.",
  });
  const agent = await (await newBrowser(await app.addKey("Sam", "agent"))).newPage();
  await agent.goto("/");
  await say(agent, "Refund Ada Byron $20");
  await button(card(agent, "$20.00"), "Confirm").click();
  await expect(card(agent, "$20.00")).toContainText("Confirmed bySam");

  await say(agent, "Refund Ada Byron $90");
  await expect(card(agent, "Refund $90.00")).toContainText("until an approver confirms");
  await expect(button(agent, "Confirm")).toHaveCount(0);
  await say(agent, "Make that $80");
  await expect(card(agent, "Refund $90.00")).toContainText("This chat also asked for");
  await button(card(agent, "Refund $90.00"), "Drop").click();
  await button(agent, "Drop the card").click();
  await expect(card(agent, "Refund $90.00")).toContainText("Dropped by");
  await expect(card(agent, "Refund $90.00")).not.toContainText("This chat also asked for");
  expect(paidTo(sim)).toEqual(["ada@example.com 20.00"]);

  model.script({ calls: [{ name: "invoice_list", arguments: {} }] }, { text: "Nobody owes you." });
  const viewer = await (await newBrowser(await app.addKey("Accountant", "viewer"))).newPage();
  await viewer.goto("/");
  await expect(viewer.getByRole("main")).toContainText("Your key only reads");
  await expect(viewer.getByRole("region", { name: "Examples" })).not.toContainText("Refund");
  await say(viewer, "Who owes us?");
  await expect(viewer.getByText("Nobody owes you.")).toBeVisible();
});

test("the queue leads with what expires first, and a review says what happened to each card", async ({
  page,
  app,
  sim,
}) => {
  const sale = (amount) => sim.given.sale({ name: "Ada Byron", email: "ada@example.com", amount }).id;
  const ask = async (amount) => (await app.call("refund_payment", { payment: sale(amount) })).action;
  await setPolicy(app, { approvals: { ttl_seconds: 3600 } });
  const invoice = sim.given.invoice({ name: "Acme Corp", email: "ap@acme.example", amount: "300.00" });
  await app.call("invoice_cancel", { invoice: invoice.id });
  const asked = [];
  for (let dollars = 1; dollars <= 51; dollars++) asked.push(await ask(`${dollars}.00`));
  await page.goto("/approvals");
  await expect(page.getByRole("article")).toHaveCount(50);
  await expect(page.getByRole("main")).toContainText("2 more will follow");

  const cancelling = page.getByRole("article").first();
  await button(cancelling, "Drop").click();
  await button(cancelling, "Drop the card").click();
  await expect(cancelling).toContainText(
    /Dropped.*Cancel invoice.*nothing was sent to PayPal or changed there/,
  );
  await expect(cancelling).not.toContainText(/cancelled/i);
  await expect(cancelling.getByText("$300.00", { exact: true }).first().locator("xpath=../..")).toHaveCSS(
    "text-decoration-line",
    "none",
  );

  for (let dollars = 1; dollars <= 8; dollars++)
    await page.getByLabel(`Select: Refund $${dollars}.00`).check();
  await button(page, "Review").click();
  const review = page.getByRole("dialog");
  const total = review.getByRole("definition").first();
  await expect(total).toHaveText("$36.00");
  await app.api("/api/cancel", { action_id: asked[7].action_id });
  await expect(total).toHaveText("$28.00");
  await review.getByLabel("Search the rows").fill("$7.00");
  await expect(rowsIn(review)).toHaveCount(1);
  await review.getByLabel("Include row 7").uncheck();
  await expect(total).toHaveText("$21.00");
  sim.faults.add({ on: "refund", kind: "status", status: 422, times: 2 });
  await button(review, "Confirm 6").click();
  await expect(review.getByRole("status").last()).toHaveText("4 done, 2 failed, 1 dropped.");
  await expect(total).toHaveText("$18.00");
  expect(sim.movements().map(({ value }) => value)).toEqual(["3.00", "4.00", "5.00", "6.00"]);
});
