import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expectSound } from "./support/looks";
import { button, say } from "./support/screen";
import { expect, test } from "./support/test";

const rows = (page, name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return parse(readFileSync(await download.path()), { bom: true });
}

test("a question in the chat leads to its report, to a customer, and to their statement", async ({
  page,
  model,
}) => {
  const question = { of: "sales", by: "month", from: daysAgo(100), compare: "previous" };
  model.script({ calls: [{ name: "report", arguments: question }] }, { text: "Here it is." });
  await page.goto("/");
  await say(page, "How are sales going?");
  await expect(page.getByRole("img", { name: "Sales by month, in USD" })).toBeVisible();
  expect(await downloaded(page, "Download CSV")).toHaveLength(
    (await rows(page, "Sales by month").count()) + 1,
  );
  await expectSound(page);

  await page.getByRole("main").getByRole("link", { name: "Reports" }).click();
  await expect(page.getByLabel("Compare with")).toHaveValue("previous");
  await page.getByLabel("By", { exact: true }).selectOption("item");
  await page.getByLabel("Item", { exact: true }).fill("teapots");
  await expect(rows(page, "Sales of Teapot")).toHaveCount(1);
  await page.getByLabel("Figure").selectOption("paid_out");
  await expect(rows(page, "Paid out by vendor")).toContainText(["Riverbed Clay Supply", "Northwind Paper"]);

  await button(page, "Owed on a date").click();
  await page.getByLabel("On", { exact: true }).fill(daysAgo(30));
  const hotel = rows(page, "Owed by customer").filter({ hasText: "Harbor Hotel" });
  await expect(hotel).toContainText("$2,256.00");
  await hotel.getByRole("link").click();
  await expect(page.getByRole("dialog", { name: "Harbor Hotel" })).toContainText("$1,256.00 overdue");
  await expect(rows(page, "History")).toHaveCount(4);
  await expectSound(page);

  await page.getByRole("link", { name: "Statement" }).click();
  const statement = page.getByRole("article", { name: "Statement" });
  await expect(statement).toContainText("Juniper Ceramics");
  await expect(rows(page, "Unpaid in USD")).toContainText(["$1,256.00"]);
  await expectSound(page);
  await page.emulateMedia({ media: "print" });
  expect(await page.locator("body").innerText()).toBe(await statement.innerText());
  await page.emulateMedia({ media: "screen" });

  await page.goto("/customers");
  await page.getByLabel("Search customers").fill("marcus");
  await expect(rows(page, "Customers")).toHaveCount(1);
  await rows(page, "Customers").getByRole("button").click();
  await rows(page, "History").filter({ hasText: "Needs response" }).getByRole("button").click();
  await expect(page.getByRole("dialog")).toContainText("the teapot has not arrived");

  await page.goto(`/month-end?from=${daysAgo(40)}&to=${daysAgo(30)}`);
  await page.getByLabel("Dates", { exact: true }).selectOption("dmy");
  const [header, ...lines] = await downloaded(page, "Download bank file");
  expect(header).toEqual(["Date", "Amount", "Payee", "Description", "Reference"]);
  expect(lines).toContainEqual([
    expect.stringMatching(/^\d\d\/\d\d\/20/),
    "-420.00",
    "Riverbed Clay Supply",
    expect.any(String),
    expect.any(String),
  ]);
  await expect(page.getByText(`${lines.length} lines.`)).toBeVisible();
});
