import type { Locator, Page } from "@playwright/test";

export async function say(page: Page, message: string): Promise<void> {
  await page.getByRole("button", { name: "Send", exact: true }).waitFor();
  const box = page.getByRole("textbox", { name: "Message" });
  await box.fill(message);
  await box.press("Enter");
}

/** The approval card or receipt whose first line is `summary`. */
export function card(page: Page, summary: string | RegExp): Locator {
  return page.getByRole("article", { name: summary });
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}
