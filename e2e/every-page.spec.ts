import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { EVERY_WAY, expectSound, loaded } from "./support/looks";
import { expect, test } from "./support/test";

const FIRST_LOAD_LIMIT_BYTES = 220_000;

// Read from the folder, so that a new page cannot be left out.
const PAGES = readdirSync("app", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${dirname(file).replaceAll("\\", "/").replace(/^\.$/, "")}`);

test("every page passes axe-core in both themes and fits a phone", async ({
  page,
  app,
  model,
  allowInConsole,
}) => {
  test.slow();
  model.script(
    { calls: [{ name: "refund_payment", arguments: { customer: "John" } }] },
    { text: "It waits." },
  );
  const { conversation_id, pending_actions } = await app.api("/api/chat", { message: "Refund John" });
  const withIds = {
    "/chat/[id]": `/chat/${conversation_id}`,
    "/approvals/[id]": `/approvals/${pending_actions[0].action_id}`,
  };
  allowInConsole(/404.*nowhere/);
  const further = [
    "/approvals?view=history",
    "/payments?kind=dispute",
    "/approvals/nowhere",
    "/chat/nowhere",
    "/nowhere",
  ];

  expect(PAGES).toContain("/");
  for (const path of [...PAGES.map((each) => withIds[each] ?? each), ...further]) {
    await test.step(path, async () => {
      await page.goto(path);
      await expect(page).toHaveTitle(/^\(1\) .+ · PayPilot$/);
      await expect(page.getByRole("banner")).toContainText("Sandbox");
      await expectSound(page, EVERY_WAY);
      await expect(page.getByText(/could not be (loaded|drawn)/)).toHaveCount(0);
    });
  }
});

test("the chat page's first load is at most 220 kB of gzipped JavaScript", async ({ page, app, model }) => {
  model.script(
    { calls: [{ name: "refund_payment", arguments: { customer: "John" } }] },
    { text: "It **waits**." },
  );
  const { conversation_id } = await app.api("/api/chat", { message: "Refund John" });
  const scripts = new Map();
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.set(response.url(), response.body());
  });
  const gzippedBytes = async () =>
    (await Promise.all(scripts.values())).reduce((sum, body) => sum + gzipSync(body).length, 0);

  await page.goto("/");
  await loaded(page);
  const empty = await gzippedBytes();

  scripts.clear();
  await page.goto(`/chat/${conversation_id}`);
  await expect(page.getByRole("article")).toBeVisible();
  await expect(page.locator("strong")).toHaveText("waits");
  const full = await gzippedBytes();

  console.log(`Gzipped JavaScript: ${empty} bytes for an empty chat, ${full} with a reply and a card.`);
  expect(empty).toBeGreaterThan(0);
  expect(empty).toBeLessThanOrEqual(FIRST_LOAD_LIMIT_BYTES);
  expect(full).toBeLessThanOrEqual(FIRST_LOAD_LIMIT_BYTES);
});
