import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expectSound, PHONE } from "./support/looks";
import { button, card } from "./support/screen";
import { expect, test } from "./support/test";

const rows = (page, table) => page.getByRole("table", { name: table }).locator("tbody tr");
const part = (page, name) => page.getByRole("region", { name, exact: true });

async function close(page, title, summary) {
  await expect(card(page, summary)).toContainText("Done");
  await button(page.getByRole("dialog", { name: title, exact: true }), "Close").click();
}

test("a merchant finds what is untracked, tracks it by keyboard, corrects it and emails it", async ({
  page,
  sim,
}) => {
  const riley = Object.values(sim.state.captures).find(({ payer }) => payer.name === "Riley Stone");
  sim.given.tracking(riley.id, { carrier: "DHL", number: "4410" });
  await page.goto("/payments");
  await page.getByRole("checkbox", { name: "Without tracking" }).check();
  await expect(page.getByRole("heading", { name: /\d+ untracked payments/ })).toBeVisible();
  const john = rows(page, "Payments").filter({ hasText: "John Whitaker" });
  await expect(john).toHaveCount(1);
  await expect(page.getByText("not checked")).toHaveCount(0);
  await expect(rows(page, "Payments").filter({ hasText: /Riley Stone|Marcus Bell/ })).toHaveCount(0);

  await john.getByRole("button").click();
  await button(page, "Add tracking").press("Enter");
  await page.keyboard.type("UPS");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1Z 999 AA1");
  await expectSound(page);
  await page.keyboard.press("Enter");
  await close(page, "Add tracking", /Add UPS tracking 1Z999AA1/);
  await expect(page.locator("tbody tr", { hasText: "John Whitaker" })).toHaveCount(0);

  await button(page, "Correct 1Z999AA1").click();
  await page.getByLabel("Tracking number", { exact: true }).fill("1Z999AA2");
  await button(page, "Review correction").click();
  await expect(card(page, /from UPS 1Z999AA1 to UPS 1Z999AA2/)).toBeVisible();
  await button(card(page, /from UPS 1Z999AA1 to UPS 1Z999AA2/), "Confirm").click();
  await close(page, "Correct tracking", /Change the tracking/);
  await expect(part(page, "Tracking")).not.toContainText("1Z999AA1");

  await button(page, "Email the buyer 1Z999AA2").click();
  await close(page, "Email tracking", /Email John Whitaker/);
  expect(sim.emails().filter(({ kind }) => kind === "tracking")).toMatchObject([
    { to: "john.whitaker@example.com", note: "UPS 1Z999AA2" },
  ]);
});

test("on a phone, a dispute is answered from its tracking, with a file", async ({
  page,
  sim,
  allowInConsole,
}) => {
  allowInConsole(/422/);
  const dispute = Object.values(sim.state.disputes).find(({ reason }) => reason.endsWith("NOT_RECEIVED"));
  const [{ number }] = sim.state.captures[dispute.captureId].trackers;
  await page.setViewportSize(PHONE);
  await page.goto(`/payments?kind=dispute&payment=${dispute.id}`);
  await expect(page.getByText("Proof of fulfillment, proof of refund")).toBeVisible();
  await button(page, "Reply").click();
  await expect(page.getByLabel("Message to the buyer")).toHaveValue(
    `Your order was sent with UPS, tracking number ${number}.`,
  );
  await button(page, "Review reply").click();
  await button(card(page, /a message/), "Confirm").click();
  await close(page, "Answer the dispute", /a message/);
  await expect(part(page, "Messages")).toContainText(/The buyer wrote.*teapot.*You wrote.*was sent with UPS/);

  await button(page, "Give evidence").click();
  await expect(page.getByLabel("Tracking number", { exact: true })).toHaveValue(number);
  await page.getByLabel("Note to PayPal").fill("Signed for at the door.");
  const choose = (buffer) =>
    page
      .getByLabel("File (optional)")
      .setInputFiles({ name: "Reçu.pdf", mimeType: "application/pdf", buffer });
  await choose(Buffer.from("Not a PDF"));
  await button(page, "Review evidence").click();
  await expect(page.getByLabel("File (optional)")).toHaveAccessibleDescription(/none of these inside/);
  await expectSound(page);

  const pdf = Buffer.from("%PDF-1.4".padEnd(9_000_000, "\xff"), "latin1");
  await choose(pdf);
  await button(page, "Review evidence").click();
  const asked = card(page, /evidence against Marcus Bell/);
  await expect(asked).toContainText(`UPS ${number}, from the payment`);
  const download = page.waitForEvent("download");
  await asked.getByRole("link", { name: "Download the file" }).click();
  expect(readFileSync(await (await download).path()).equals(pdf)).toBe(true);
  await button(asked, "Confirm").click();
  await close(page, "Answer the dispute", /evidence against/);
  const sha256 = createHash("sha256").update(pdf).digest("hex");
  expect(dispute.evidence).toMatchObject([{ notes: "Signed for at the door.", files: [{ sha256 }] }]);
  await expect(part(page, "Evidence sent")).toContainText("Recu.pdf");
  await expect(button(page, /^(Reply|Give evidence)$/)).toHaveCount(0);

  await page.keyboard.press("Escape");
  await page.getByRole("checkbox", { name: "Show resolved ones too" }).check();
  await expect(rows(page, "Disputes").last()).toContainText(/Victor Crane.*in the buyer's favour/);
});
