import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { hasRecordings, NO_RECORDINGS } from "../tests/support/recordings";
import { expectSound } from "./support/looks";
import { recordedAccount, YEAR } from "./support/recorded-account";
import { button, card, say } from "./support/screen";
import { test as base, expect } from "./support/test";

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
const test = base.extend({ sim: ({}, use) => use(recordedAccount()) });

if (!hasRecordings) console.warn(NO_RECORDINGS);
test.skip(!hasRecordings, NO_RECORDINGS);

const calls = (name, args) => ({ calls: [{ name, arguments: args }] });
const rows = (page, table) => page.getByRole("table", { name: table }).locator("tbody tr");

test("on recorded replies, a merchant sees who owes, draws a card payer's refund and closes the month", async ({
  page,
  model,
}, testInfo) => {
  const look = async (name) => {
    await expectSound(page);
    await page.screenshot({ path: testInfo.outputPath(`${name}.png`), fullPage: true });
  };
  model.script(
    calls("invoice_list", { status: "unpaid" }),
    { text: "These are unpaid." },
    calls("refund_payment", { customer: "Person12 Example" }),
    { text: "Confirm it to refund them." },
  );
  await page.goto("/");
  await say(page, "Who hasn't paid yet?");
  // Seven are partly paid in the recorded search, and two more were recorded whole.
  await expect(page.getByText("9 invoices")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("$591.89");
  await look("unpaid");

  // Eight later sales have the same account id, under other names.
  await say(page, "Refund Person12 Example's last payment");
  const refund = card(page, "Refund $100.00 to Person12 Example");
  await expect(refund).toContainText("0CK727988K9552027");
  await expect(refund).toContainText("PayPal has reported up to");
  await expect(page.getByText("Confirm it to refund them.").first()).toBeVisible();
  await look("refund");

  await page.goto(`/month-end?from=${YEAR}-02-01&to=${YEAR}-02-28`);
  await expect(rows(page, "From opening to closing balance in USD")).toHaveText([
    /^Opening balance.*\$1,541,143\.05/,
    /^Sales21\$1,991\.00/,
    /^Refunds4.\$40\.00\$1\.70/,
    /^Money paid out2.\$30\.00.\$0\.50/,
    /^Currency conversions2.\$203\.23/,
    /^Holds and adjustments3.*\$0\.00/,
    /^Closing balance.*\$1,542,775\.33/,
  ]);
  await expect(rows(page, "From opening to closing balance in CZK")).toHaveText([
    /^Opening balance.*5,000\.00/,
    /^Currency conversions2/,
    /^Closing balance.*9,295\.10/,
  ]);
  await look("month-end");

  const saving = page.waitForEvent("download");
  await button(page, "Download CSV").click();
  const file = parse(readFileSync(await (await saving).path()), { bom: true, columns: true });
  const lineOf = (id) => file.find(({ Id }) => Id.includes(id));
  expect(file.filter(({ Net }) => Net !== "")).toHaveLength(34);
  expect(lineOf("55623970422158217")).toMatchObject({ Type: "Refund", Name: "Person10 Example" });
  expect(lineOf("5TX27875VL144550C")).toMatchObject({ Type: "Sale", Name: "" });
  expect(lineOf("5EL88872JX833474Y").Type).toBe("Hold or adjustment");
  expect(lineOf("3WY06483B5792335X")["Invoice number"]).toBe('="0011"');
});
