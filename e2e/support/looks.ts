import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1440, height: 900 };

type Pass = { colorScheme: "light" | "dark"; size: typeof PHONE; rules?: string[] };

// Both themes and both layouts, in the two passes that this takes.
const CROSSED: Pass[] = [
  { colorScheme: "light", size: DESKTOP },
  { colorScheme: "dark", size: PHONE },
];

// A theme changes only colours, so a layout that has been checked needs only these rules again.
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

export const EVERY_WAY: Pass[] = [
  ...CROSSED,
  { colorScheme: "light", size: PHONE, rules: COLOUR_RULES },
  { colorScheme: "dark", size: DESKTOP, rules: COLOUR_RULES },
];

/** Waits until no part of the page is loading. looks.spec.ts shows that each check here can fail. */
export async function loaded(page: Page, timeout?: number): Promise<void> {
  await expect(page.getByRole("heading", { level: 1 })).toBeAttached();
  await expect(page.locator("[data-loading]"), "what is still loading").toHaveCount(0, { timeout });
}

async function seriousViolations(page: Page, rules?: string[]) {
  // Evaluated rather than added as a script, which the page's content policy forbids.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (runOnly) =>
      (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ["violations"],
        preload: false,
        ...(runOnly && { runOnly }),
      }),
    rules,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** The page as it stands has no serious axe-core violation in either theme, and fits a phone's width. */
export async function expectSound(page: Page, passes = CROSSED): Promise<void> {
  const before = page.viewportSize() ?? DESKTOP;
  await loaded(page);
  for (const { colorScheme, size, rules } of passes) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const where = `${new URL(page.url()).pathname}, ${colorScheme}, ${size.width} px`;
    expect(await seriousViolations(page, rules), `axe-core on ${where}`).toEqual([]);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect(width, `the width of ${where}`).toBeLessThanOrEqual(size.width);
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(before);
}
