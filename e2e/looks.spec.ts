import { EVERY_WAY, expectSound, loaded } from "./support/looks";
import { expect, test } from "./support/test";

test.use({ sample: false });

test("the checks of a page fail on one that is loading, too wide or faint in one theme", async ({ page }) => {
  const held = [];
  await page.route("**/api/invoices*", (route) => void held.push(route));
  await page.goto("/invoices");
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await expect(loaded(page, 300)).rejects.toThrow("what is still loading");
  await page.unrouteAll();
  await page.reload();

  const spoil = (style) =>
    page.getByRole("heading", { level: 1 }).evaluate((heading, css) => {
      heading.style.cssText = css;
    }, style);
  await spoil("color: #111");
  await expect(expectSound(page)).rejects.toThrow(/axe-core on \/invoices, dark[\s\S]*color-contrast/);
  await expect(expectSound(page, EVERY_WAY.slice(2))).rejects.toThrow(/dark, 1440 px[\s\S]*color-contrast/);
  await spoil("min-width: 500px");
  await expect(expectSound(page)).rejects.toThrow("the width of /invoices, dark, 390 px");
});
