import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expectSound } from "./support/looks";
import { button } from "./support/screen";
import { expect, test } from "./support/test";

/** Settings that name a file, or the data's place, in a folder that lasts for one test. */
const inScratch =
  (settingsIn) =>
  async ({ sample: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "paypilot-owner-"));
    await use(settingsIn(folder));
    rmSync(folder, { recursive: true, force: true });
  };

async function fill(within, fields) {
  for (const [label, text] of Object.entries(fields))
    await within.getByLabel(label, { exact: true }).fill(text);
}

test.use({ sample: false });

test("the owner adds a vendor from a link and lowers a cap, and payouts obey", async ({
  page,
  app,
  sim,
  allowInConsole,
}) => {
  allowInConsole(/(409|422).*api\/policy/);
  const form = page.getByRole("dialog");
  await page.goto("/policy?vendor=Northwind+Paper&email=swap@mail.example");
  await button(form, "Save").click();
  await expect(form).toContainText("This is listed already.");
  await expectSound(page);

  await page.goto("/policy?vendor=Kiln+%26+Co&email=pay@kiln.example");
  await expect(form.getByLabel("Name")).toHaveValue("Kiln & Co");
  await button(form, "Save").click();
  await expect(page.getByRole("listitem").filter({ hasText: "pay@kiln.example" })).toContainText(
    "First payout waits",
  );

  await button(page, "Edit the limits on payouts in USD").click();
  await fill(form, { "Cap per payment": "12,50" });
  await button(form, "Save").click();
  await expect(form).toContainText('"12,50" is not an amount');
  await fill(form, { "Cap per payment": "$200", "Cap per 24 hours": "" });
  await button(form, "Save").click();
  await expect(form).toContainText("This needs a cap per 24 hours in USD");
  const { policy } = await app.api("/api/policy");
  await app.api("/api/policy", { ...policy, catalog: [] }, { method: "PUT" });
  await expect(page.getByText("There is no catalog")).toBeVisible();
  await fill(form, { "Cap per 24 hours": "1,200" });
  await button(form, "Save").click();
  await expect(form).toContainText("The policy was changed while you were editing");
  await button(form, "Save").click();
  await expect(form).toBeHidden();

  await fill(page, { Amount: "250", Vendor: "Kiln & Co" });
  await button(page, "Check").click();
  await expect(page.getByText("$250.00 is over the cap of $200.00")).toBeVisible();
  expect((await app.call("payout_send", { vendor: "Kiln & Co", amount: "250" })).error.code).toBe(
    "over_payment_cap",
  );
  const { action } = await app.call("payout_send", { vendor: "Kiln & Co", amount: "150" });
  await expect(page.getByRole("region", { name: "Payouts" })).toContainText(
    "$150.00 used in 24 hours$1,050.00 left",
  );
  await app.api("/api/confirm", { action_id: action.action_id });

  const own = await app.call("payout_send", { vendor: "Glaze Works", amount: "150" });
  await page.getByLabel("Nobody confirms their own request").check();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await page.getByLabel("A card expires after").selectOption("1 day");
  await expect
    .poll(async () => (await app.api("/api/policy")).policy)
    .toMatchObject({ catalog: [], approvals: { forbid_self_approval: true, ttl_seconds: 86_400 } });
  await page.goto(own.action.approval_url);
  await expect(page.getByRole("article")).toContainText("someone else must confirm it");
  await expect(page.getByRole("article").getByRole("button")).toHaveText(["Drop"]);
  expect(sim.movements()).toMatchObject([{ kind: "payout", value: "150.00", email: "pay@kiln.example" }]);
});

test.describe(() => {
  test.use({
    settings: inScratch((folder) => {
      writeFileSync(
        join(folder, "policy.json"),
        '{"version": 1, "vendors": [{"name": "Kiln", "email": "a@kiln.example"}]}',
      );
      return { PAYPILOT_POLICY_FILE: join(folder, "policy.json"), PAYPILOT_DATA_DIR: folder };
    }),
  });

  test("a policy file is read-only on the page, and the log shows a refusal and then an edit", async ({
    page,
    app,
    sim,
    settings,
    allowInConsole,
  }) => {
    allowInConsole(/503.*api\/policy/);
    await page.goto("/policy?vendor=Other&email=b@other.example");
    await expect(page.getByText("This policy comes from the file")).toBeVisible();
    await expect(page.getByRole("button", { name: /^(Add|Edit|Set|Save)/ })).toHaveCount(0);
    await app.call("payout_send", { vendor: "Kiln", amount: "20" });
    await app.call("payout_send", { vendor: "Kiln", amount: "30", email: "swap@mail.example" });
    writeFileSync(settings.PAYPILOT_POLICY_FILE, '{\n"version": 1,,\n}');
    await page.reload();
    await expect(page.getByText(/has a mistake at line 2/)).toBeVisible();

    await page.goto("/audit");
    const entries = page.getByRole("table", { name: "Audit log" }).locator("tbody tr");
    await expect(entries).toHaveCount(2);
    await page.getByRole("searchbox").fill("swap@mail");
    await expect(entries).toHaveText([/Refused/]);
    await button(page, "Verify").click();
    await expect(page.getByText("The log is intact")).toBeVisible();
    await button(page, "Dismiss").click();
    await expect(page.getByText("The log is intact")).toBeHidden();
    const saving = page.waitForEvent("download");
    await button(page, "Export").click();
    const lines = readFileSync(await (await saving).path(), "utf8")
      .trim()
      .split("\n");
    expect(lines.map((line) => JSON.parse(line).event)).toEqual(["action.proposed", "action.refused"]);

    app.sql("update audit_log set details = 'not JSON', at = '2026-13-45T99:00:00Z' where seq = 2");
    await page.goto("/audit");
    await expect(entries.first()).toContainText("Not a real time");
    await button(page, "Verify").click();
    await expect(page.getByText("Entry 2 was changed or moved.")).toBeVisible();
    await button(page, "Find entry 2").click();
    await expect(entries).toHaveText([/Refused/]);
    await entries.getByRole("button").click();
    await expect(page.getByRole("dialog", { name: "Entry 2" })).toContainText("swap@mail.example");
    await expectSound(page);
    expect(sim.movements()).toEqual([]);
  });
});

test("a new key is shown once, signs a phone in by a code, and stops when revoked", async ({
  page,
  app,
  sim,
  newBrowser,
  allowInConsole,
}) => {
  allowInConsole(/401|api\/events/);
  const dialog = page.getByRole("dialog");
  await page.goto("/keys");
  await button(page, "Add key").click();
  await dialog.getByLabel("Name").fill("Dana Ortiz");
  await dialog.getByRole("radio", { name: /^Viewer/ }).check();
  await expectSound(page);
  await button(dialog, "Make the key").click();
  // The second click of a double click, on the way out and on the backdrop.
  const done = await button(dialog, "I have saved it").boundingBox();
  for (const { x, y } of [done, { x: 0, y: 0 }]) {
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  const key = await dialog.locator(".font-mono").innerText();
  await button(dialog, "I have saved it").click();
  await expect(page.getByRole("row", { name: /Dana Ortiz/ })).toContainText(`Ends in ${key.slice(-4)}`);
  expect(await page.content()).not.toContain(key);
  expect((await app.api("/api/session", undefined, { key })).caller).toEqual({
    name: "Dana Ortiz",
    role: "viewer",
  });

  await button(page, "Sign in a phone as Dana Ortiz").click();
  await expect(dialog.getByRole("img", { name: /QR code/ })).toBeVisible();
  const phone = await (await newBrowser()).newPage();
  await phone.goto(await dialog.locator(".font-mono").innerText());
  await phone.getByRole("link", { name: "Policy" }).click();
  await expect(phone.getByText("Only the owner can change the policy.")).toBeVisible();
  await expect(phone.getByLabel("Nobody confirms their own request")).toBeDisabled();

  await button(dialog, "Close").click();
  await button(page, "Revoke Dana Ortiz").click();
  await button(dialog, "Revoke").click();
  await expect(page.getByRole("row", { name: /Dana Ortiz/ })).toContainText("Revoked");
  await expect(button(phone, "Sign in")).toBeVisible();
  await expect(app.api("/api/session", undefined, { key })).rejects.toThrow("unauthorized");
  expect(sim.movements()).toEqual([]);
});
