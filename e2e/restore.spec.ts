import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { keys } from "@/db/schema";
import { chainAccounts } from "@/lib/audit/read";
import { pauseAfterRestore } from "@/lib/features/restore/pause";
import { openStore } from "@/lib/server/storage";
import { HOUR_MS } from "@/lib/shared/time";
import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

const secret = "a secret for this test";

test.use({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async settings({}, use) {
    const folder = mkdtempSync(join(tmpdir(), "paypilot-e2e-"));
    await use({ PAYPILOT_DATA_DIR: folder, PAYPILOT_SECRET: secret });
    rmSync(folder, { recursive: true, force: true });
  },
});

test("after a restore the owner reviews what PayPal did, and resumes sending", async ({
  page,
  app,
  sim,
  settings,
}) => {
  const [stays, left] = [
    await app.addKey("Arun", "approver"),
    await app.addKey("Former bookkeeper", "approver"),
  ];
  const opens = (key) =>
    app.api("/api/actions", undefined, { key }).then(
      () => true,
      () => false,
    );
  sim.given.payout({ email: "pay@new-bank.example", amount: "25", at: Date.now() - 5 * HOUR_MS });
  sim.given.payout({ email: "billing@northwind.example", amount: "400", at: Date.now() - 4 * HOUR_MS });
  // As a restore leaves it. The commands themselves are tested without a browser.
  const store = await openStore({ dataDir: settings.PAYPILOT_DATA_DIR });
  const [account] = await chainAccounts(store);
  await pauseAfterRestore({ store, account, secret, now: Date.now }, Date.now() - 72 * HOUR_MS);
  await store.tx((q) => q.update(keys).set({ suspendedAt: Date.now() }));
  await store.close();
  expect(await opens(stays)).toBe(false);

  await page.goto("/");
  await expect(page.getByText("Sending is paused after a restore")).toBeVisible();
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await expect(page.getByText(/PayPal has reported up to/)).toBeVisible();
  await expect(page.getByRole("table", { name: "Missing from the backup" })).toContainText("−$400.00");
  await expect(page.getByText(/money went to .*pay@new-bank.example/)).toBeVisible();
  await page.getByRole("checkbox", { name: /Revoke Former bookkeeper/ }).check();
  await expectSound(page);

  const resume = page.getByRole("button", { name: "Resume sending" });
  await expect(resume).toBeDisabled();
  await page.getByRole("checkbox", { name: /I have looked/ }).check();
  await resume.click();
  await expect(page.getByText("Sending is on")).toBeVisible();
  expect((await app.api("/api/policy")).caps).toMatchObject([{ kind: "payout", used: { value: "425.00" } }]);
  expect([await opens(stays), await opens(left)]).toEqual([true, false]);
});
