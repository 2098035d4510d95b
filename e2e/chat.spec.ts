import { expectSound } from "./support/looks";
import { button, card, say } from "./support/screen";
import { expect, test } from "./support/test";

const calls = (name, args) => ({ calls: [{ name, arguments: args }] });

function gate() {
  let open = () => {};
  const until = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { until, open };
}

test("invoices Acme Corp, and sends it only on Confirm", async ({ page, model, sim }) => {
  const emailed = sim.emails().length;
  model.script(
    calls("invoice_create", { customer: "Acme Corp", amount: "1250", due_in_days: 30, send: true }),
    {
      text: "The invoice is ready. **Confirm** it to send it.",
    },
  );
  await page.goto("/");
  await expect(page.getByRole("banner")).toContainText(/Sandbox.*scripted/);
  await say(page, "Invoice Acme Corp $1,250 due in 30 days");

  const invoice = card(page, "Send Acme Corp an invoice for $1,250.00");
  await expect(invoice).toContainText("ap@acme.example");
  await expect(invoice).toContainText("Amount typed in the chat");
  await expect(invoice).toContainText(/Expires in (10:0|9:\d)\d/);
  await expect(page.getByText(/200 tokens in, 20 out · [\d.]+ m?s/)).toBeVisible();
  await expect(page).toHaveTitle(/^\(1\) Invoice Acme Corp/);
  expect(sim.emails()).toHaveLength(emailed);

  await button(invoice, "Confirm").click();
  await expect(invoice).toContainText("Sent invoice");
  await expect(page).toHaveTitle(/^Invoice Acme Corp/);

  const emails = sim.emails().slice(emailed);
  expect(emails).toMatchObject([{ kind: "invoice" }]);
  await expect(invoice).toContainText(emails[0].invoiceId);
  const due_date = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
  expect(sim.state.invoices[emails[0].invoiceId]).toMatchObject({
    status: "SENT",
    minor: 125_000,
    currency: "USD",
    document: { detail: { payment_term: { due_date } } },
  });
});

test("lists who has not paid as a table, from a row that opens", async ({ page, model, sim }) => {
  model.script(calls("invoice_list", { status: "unpaid" }), { text: "Harbor Hotel owes the most." });
  const emailed = sim.emails().length;
  await page.goto("/");
  await expect(page.getByRole("region", { name: "Needs attention" })).toContainText("overdue invoices");
  await say(page, "Who hasn't paid yet?");
  await expect(page.getByText("Harbor Hotel owes the most.")).toBeVisible();

  await expect(page.getByText('"status": "unpaid"')).toHaveCount(0);
  await page.getByText("List invoices").click();
  await expect(page.locator("details pre").first()).toHaveText('{ "status": "unpaid" }');
  await expect(page.locator("details pre").last()).toContainText('"totals"');
  await expectSound(page);

  const owed = Object.values(sim.state.invoices).filter(({ status }) =>
    /^(SENT|PARTIALLY_PAID)$/.test(status),
  );
  expect(owed.length).toBeGreaterThan(3);
  const table = page.getByRole("table");
  await expect(table.getByRole("row")).toHaveCount(owed.length + 1);
  for (const { number } of owed) await expect(table).toContainText(number);
  expect(sim.movements()).toEqual([]);
  expect(sim.emails()).toHaveLength(emailed);
});

test("refunds John by keyboard alone, whatever the model claims meanwhile", async ({ page, model, sim }) => {
  model.script(calls("refund_payment", { customer: "John" }), { text: "I have refunded it." });
  await page.goto("/");
  await expect(page.getByRole("textbox", { name: "Message" })).toBeFocused();
  await page.keyboard.type("Refund the last payment from John");
  await page.keyboard.press("Enter");

  const refund = card(page, "Refund $85.00 to John Whitaker");
  await expect(page.getByText("I have refunded it.")).toBeVisible();
  await expect(refund).toContainText("Waiting");
  expect(sim.movements()).toEqual([]);

  await page.keyboard.press("Shift+Tab");
  await expect(button(refund, "Confirm")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(refund).toContainText("Confirmed by");
  await expect(refund).toBeFocused();

  await expect(refund).toContainText("PayPal id");
  const movements = sim.movements();
  expect(movements).toMatchObject([{ kind: "refund", value: "85.00", email: "john.whitaker@example.com" }]);
  await expect(refund).toContainText(movements[0].id);
});

test("a call that was put back to the model is shown as not run, in the merchant's words", async ({
  page,
  model,
}) => {
  const refund = (more = {}) => calls("refund_payment", { customer: "John", ...more });
  model.script(refund(), refund({ amount: "7" }), { text: "It waits." });
  await page.goto("/");
  await say(page, "Refund John $7");
  await expect(card(page, "Refund $7.00 to John Whitaker")).toContainText("Waiting");
  await expect(page.getByRole("main")).toContainText(/Not run · .*so the model was told to check/);
  await expect(page.getByRole("main")).not.toContainText(/Error|"amount"/);
});

test("a job goes on after its Confirm, and the line under the reply follows it", async ({ page, model }) => {
  const step = "invoice him $20 for the replacement";
  model.script(calls("refund_payment", { customer: "John" }), calls("after_confirm", { step }), {
    text: "The invoice follows your Confirm.",
  });
  await page.goto("/");
  await expect(button(page, /^Refund the last payment from \w+ \w+/)).toBeVisible();
  await say(page, `Refund John, then ${step}`);
  await expect(page.getByText(`After the Confirm: "${step}".`)).toBeVisible();

  model.script(calls("invoice_create", { customer: "John", amount: "20", send: true }), {
    text: "It waits.",
  });
  await button(card(page, "Refund $85.00 to John Whitaker"), "Confirm").click();
  await expect(card(page, "Send John Whitaker an invoice for $20.00")).toContainText("Waiting");
  await expect(
    page.getByText("Done: Refund $85.00 to John Whitaker. Waiting for a Confirm: Send"),
  ).toBeVisible();
});

test.describe("with no history", () => {
  test.use({ sample: false });

  test("streams a reply, follows it through a reload, and stops another", async ({ page, model }) => {
    const first = gate();
    model.script(
      { text: "Half a thought", ...calls("invoice_list", {}), until: first.until },
      { text: "The rest." },
    );
    await page.goto("/");
    await say(page, "Think aloud");
    await expect(page.getByText("Half a thought")).toBeVisible();

    await page.reload();
    await expect(page.getByText("Half a thought")).toBeVisible();
    await expect(button(page, "Stop")).toBeVisible();
    first.open();
    await expect(page.getByText("The rest.")).toBeVisible();

    model.script({ text: "On and on", until: gate().until });
    const box = page.getByRole("textbox", { name: "Message" });
    await box.fill("Go on");
    await button(page, "Send").dblclick({ delay: 100 });
    await expect(page.getByText("On and on")).toBeVisible();
    await box.fill("Not yet sent");
    await page.getByRole("link", { name: "New chat" }).first().click();
    await expect(box).toHaveValue("");
    await box.fill("Another thought");
    await page.getByRole("link", { name: "Invoices", exact: true }).first().click();
    await expect(box).toHaveCount(0);
    await page.goBack();
    await expect(box).toHaveValue("Another thought");
    await page.goBack();
    await expect(box).toHaveValue("Not yet sent");
    expect(model.hangUps()).toBe(0);
    await button(page, "Stop").click();
    await expect(page.getByText(/^Stopped/)).toBeVisible();
    await expect.poll(model.hangUps).toBe(1);
  });

  test("keeps past conversations apart, and deletes one", async ({ page, model }) => {
    model.script({ text: "First answer" }, { text: "Second answer" });
    const past = page.getByRole("navigation", { name: "Conversations" });
    await page.goto("/");
    await say(page, "First question");
    await expect(page.getByText("First answer")).toBeVisible();
    await past.getByRole("link", { name: "New chat" }).click();
    await expect(page.getByText("First answer")).toHaveCount(0);
    await say(page, "Second question");
    await expect(page.getByText("Second answer")).toBeVisible();
    expect(JSON.stringify(model.requests.at(-1))).not.toContain("First question");

    await past.getByRole("link", { name: "First question" }).click();
    await expect(page.getByText("First answer")).toBeVisible();
    await page.goBack();
    await expect(page.getByText("Second answer")).toBeVisible();

    await button(past, "Delete: Second question").click();
    await button(page, "Delete").click();
    await expect(page).toHaveURL("/");
    await expect(past.getByRole("link")).toHaveText(["", "First question"]);
  });

  test("keeps a model's text as text, and loses no message to a failure", async ({
    page,
    model,
    allowInConsole,
  }) => {
    const text = `<b>bold</b> ![a cat](https://pictures.example/cat.png) [Pay here](https://pay.example/x)
[run](javascript:alert(1)) [Month end](/month-end) ${"long".repeat(60)}

1. **One** at ~$40 to ~$50
2. Two &amp; &lt;i&gt; &euro;5 \`&amp;\` &amp;lt;

| Who | Owes |
|---|--:|
| Fern & Field | $705.00 |`;
    // Its figures have no call behind them, so it is asked for twice.
    model.script({ text }, { text }, { status: 401, body: { error: { message: "Wrong key" } } });
    await page.goto("/");
    await say(page, "<i>Show</i> me");
    const main = page.getByRole("main");
    await expect(main.getByRole("link")).toHaveText(["Month end"]);
    await expect(main).toContainText("<i>Show</i> me");
    await expect(main).toContainText("<b>bold</b> a cat Pay here (https://pay.example/x)");
    await expect(main.getByRole("listitem")).toHaveText(["One at ~$40 to ~$50", "Two & <i> €5 &amp; &lt;"]);
    await expect(main.getByRole("cell")).toHaveText(["Fern & Field", "$705.00"]);
    await expect(main.locator("img, b, i")).toHaveCount(0);

    await say(page, "Again");
    await expect(main.getByRole("alert")).toContainText("PAYPILOT_MODEL_API_KEY");
    await expectSound(page);
    model.script({ text: "Now it works." });
    await button(main, "Try again").click();
    await expect(main).toContainText("Now it works.");
    expect(model.requests.at(-1).messages.at(-1).content).toMatch(/Again$/);

    allowInConsole(/ERR_FAILED.*api\/chat/);
    await page.route("**/api/chat", (route) => route.abort());
    await say(page, "Do not lose this");
    await expect(main).toContainText("PayPilot did not answer");
    await expect(page.getByRole("textbox", { name: "Message" })).toHaveValue("Do not lose this");
  });
});

test.describe("the demo", () => {
  test.use({ command: "demo" });

  test("says that no AI model answers, runs an example, and names the rule that refuses", async ({
    page,
    app,
  }) => {
    await page.goto("/");
    await expect(page.getByRole("banner")).toContainText("Simulator");
    await expect(page.getByText("not an AI model")).toBeVisible();
    await button(page, "Connect one").click();
    await expect(page.getByRole("dialog")).toContainText("PAYPILOT_MODEL_BASE_URL");
    await expectSound(page);
    await page.keyboard.press("Escape");

    await button(page, /^Refund the last payment from/).click();
    await button(card(page, /^Refund /), "Confirm").click();
    await expect(card(page, /^Refund /)).toContainText("PayPal id");

    await say(page, "Pay Riverbed Clay Supply $900");
    await expect(page.getByText("Refused: over the cap for one payment")).toBeVisible();
    await say(page, "Pay Kiln Parts $20 at sales@kilnparts.example");
    await expect(page.getByText("Refused: not one of your vendors")).toBeVisible();
    await expectSound(page);
    await page.getByRole("link", { name: "Add this vendor" }).click();
    const fields = page.getByRole("dialog").getByRole("textbox");
    await expect(fields.first()).toHaveValue("Kiln Parts");
    await expect(fields.last()).toHaveValue("sales@kilnparts.example");

    const { actions } = await app.api("/api/actions");
    expect(actions).toMatchObject([{ tool: "refund_payment", status: "succeeded" }]);
  });
});
