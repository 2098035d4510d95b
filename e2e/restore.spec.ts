import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
  sim.given.payout({ email: "billing@northwind.example", amount: "400", at: Date.now() - 4 * HOUR_MS });
  // As a restore leaves it. The commands themselves are tested without a browser.
  const store = await openStore({ dataDir: settings.PAYPILOT_DATA_DIR });
  const [account] = await chainAccounts(store);
  await pauseAfterRestore({ store, account, secret, now: Date.now }, Date.now() - 72 * HOUR_MS);
  await store.close();

  await page.goto("/");
  await expect(page.getByText("Sending is paused after a restore")).toBeVisible();
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await expect(page.getByText(/PayPal has reported up to/)).toBeVisible();
  await expect(page.getByRole("table", { name: "Missing from the backup" })).toContainText("−$400.00");
  await expectSound(page);

  const resume = page.getByRole("button", { name: "Resume sending" });
  await expect(resume).toBeDisabled();
  await page.getByRole("checkbox").check();
  await resume.click();
  await expect(page.getByText("Sending is on")).toBeVisible();
  expect((await app.api("/api/policy")).caps).toMatchObject([{ kind: "payout", used: { value: "400.00" } }]);
});
