import { EVERY_WAY, expectSound, PHONE } from "./support/looks";
import { button, card } from "./support/screen";
import { expect, OWNER_KEY, test } from "./support/test";

test.use({ sample: false, signedIn: false });

// A browser reports every 401, and that is how a page learns that it must ask for the key.
test.beforeEach(({ allowInConsole }) => allowInConsole(/401.*\/api\//));

test("asks for the key once, keeps it from scripts, and signs out", async ({ page, app }) => {
  const { action } = await app.call("payout_send", { vendor: "Northwind Paper", amount: "250" });
  await page.goto(action.approval_url);
  await page.getByLabel("Key").fill("not the key");
  await button(page, "Sign in").click();
  await expect(page.getByText("That key is wrong")).toBeVisible();
  await expectSound(page, EVERY_WAY);

  await page.getByLabel("Key").fill(` ${OWNER_KEY} `);
  await page.keyboard.press("Enter");
  await expect(card(page, "Northwind Paper")).toContainText("Waiting");
  await page.reload();
  await expect(card(page, "Northwind Paper")).toContainText("Waiting");
  expect(await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length])).toEqual([
    "",
    0,
    0,
  ]);

  await button(page, "Sign out").click();
  await expect(page.getByLabel("Key")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Key")).toBeVisible();
});

test("a pass signs in one phone, until its key is revoked", async ({ app, newBrowser }) => {
  const desk = await (await newBrowser(await app.addKey("Dana", "approver"))).newPage();
  await desk.goto("/approvals");
  await button(desk, "Sign in a phone").click();
  await expect(desk.getByRole("img", { name: "QR code" })).toBeVisible();
  const link = await desk.getByText("#pass=").innerText();

  const phone = await (await newBrowser(undefined, { viewport: PHONE, hasTouch: true })).newPage();
  await phone.goto(link);
  await button(phone, "More").tap();
  await expect(phone.getByRole("dialog")).toContainText("Dana");
  await expect(phone).toHaveURL(`${app.url}/approvals`);
  await expectSound(phone);

  const second = await (await newBrowser()).newPage();
  await second.goto(link);
  await expect(second.getByText("has been used")).toBeVisible();
  await desk.goto("about:blank");
  await desk.goto(link);
  await expect(desk.getByText("You are still signed in as before")).toBeVisible();
  await button(desk, "Dismiss").click();
  await expect(desk.getByText("You are still signed in as before")).toBeHidden();

  await app.api("/api/keys/Dana", undefined, { method: "DELETE" });
  for (const page of [desk, phone]) await expect(page.getByLabel("Key")).toBeVisible();
});

test("an approver is invited by a link, and sees neither a key nor the last person's chats", async ({
  app,
  model,
  newBrowser,
}) => {
  model.script({ text: "Hello." });
  await app.api("/api/chat", { message: "About the takeover" });
  await app.call("payout_send", { vendor: "Northwind Paper", amount: "250" });
  const page = await (await newBrowser(OWNER_KEY)).newPage();
  const dialog = page.getByRole("dialog");
  await page.goto("/keys");
  await button(page, "Invite someone").click();
  await dialog.getByLabel("Name").fill("Dana");
  await button(dialog, "Make the link").dblclick();
  const link = await dialog.getByText("#invitation=").innerText();
  await expectSound(page);
  await button(dialog, "I have copied it").click();
  await expect(page.getByRole("row", { name: /Dana/ })).toContainText("link not used yet");
  await expectSound(page);

  // In the owner's own tab, where only the fragment changes and the page is not loaded anew.
  await page.goto("/approvals");
  await expect(page.getByRole("link", { name: "About the takeover" })).toBeVisible();
  const { url: ownersPass } = await app.api("/api/session/code", {});
  await page.goto(link);
  await expect(page.getByText("Accepting signs API key out")).toBeVisible();
  await expectSound(page);
  await button(page, "Accept and sign in").click();
  await expect(button(card(page, "Northwind Paper"), "Confirm")).toBeVisible();
  await expect(page.getByText("Dana", { exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "About the takeover" })).toHaveCount(0);

  await page.goto(ownersPass);
  await expect(page.getByRole("link", { name: "About the takeover" })).toBeVisible();
  await page.goto((await app.api("/api/session/code", { name: "Dana" })).url);
  await expect(page.getByText("Dana", { exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "About the takeover" })).toHaveCount(0);

  await page.goto(link);
  await button(page, "Accept and sign in").click();
  await expect(page.getByText(/has been used.*Ask for a new one/)).toBeVisible();
});

test.describe("with no keys", () => {
  test.use({ command: "demo" });

  test("the first key stays on screen while it signs its maker in", async ({ page, allowInConsole }) => {
    allowInConsole(/api\/events/);
    await page.goto("/keys");
    await button(page, "Add key").click();
    await page.getByLabel("Name").fill("Olga");
    await page.keyboard.press("Enter");
    await expect(page.getByText("Olga (you)")).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toContainText(/pp_[\w-]{43}/);
  });
});

test.describe("with no model", () => {
  test.use({ settings: { PAYPILOT_MODEL_ID: undefined } });

  test("each role is offered only what it may do", async ({ app, newBrowser }) => {
    const agentKey = await app.addKey("Buying bot", "agent");
    await app.call("payout_send", { vendor: "Northwind Paper", amount: "250" }, agentKey);
    await app.call("payout_send", { vendor: "Glaze Works", amount: "120" });

    const agent = await (await newBrowser(agentKey)).newPage();
    await agent.goto("/approvals");
    await expect(card(agent, "Northwind")).toContainText("Buying bot, over the HTTP API");
    await expect(card(agent, "Northwind").getByRole("button")).toHaveText(["Drop"]);
    await expect(card(agent, "Glaze Works").getByRole("button")).toHaveCount(0);
    await agent.goto("/");
    await expect(agent.getByRole("main")).toContainText("Set PAYPILOT_MODEL_ID");

    const viewer = await (await newBrowser(await app.addKey("Accountant", "viewer"))).newPage();
    await viewer.goto("/approvals");
    await expect(viewer.getByRole("article")).toHaveCount(2);
    await expect(viewer.getByRole("article").getByRole("button")).toHaveCount(0);
    await expect(viewer.getByRole("link", { name: "Keys" })).toHaveCount(0);
  });
});
