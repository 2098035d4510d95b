import { EVERY_WAY, expectSound } from "./support/looks";
import { button, card, say } from "./support/screen";
import { expect, test } from "./support/test";

test.use({ command: "demo" });

/** Follows the link on a receipt, as the customer who was given it. */
async function openAsBuyer(receipt) {
  const opening = receipt.page().context().waitForEvent("page");
  await receipt.getByRole("link", { name: /\/simulator\// }).click();
  const buyer = await opening;
  await expect(buyer.getByRole("banner")).toContainText("This is not PayPal");
  await expectSound(buyer, EVERY_WAY);
  return buyer;
}

test("a buyer pays an invoice and a link, and subscribes, and the merchant sees each arrive", async ({
  page,
}) => {
  await page.goto("/");
  await say(page, "Invoice Acme Corp $1,250 due in 30 days");
  await button(card(page, "$1,250.00"), "Confirm").click();
  const payer = await openAsBuyer(card(page, "$1,250.00"));
  await button(payer, "Pay $1,250.00").click();
  await expect(payer.getByRole("status")).toContainText("This invoice is paid");
  await expectSound(payer);

  await say(page, "Make a payment link for 2 stoneware mugs");
  const shopper = await openAsBuyer(card(page, "$85.00"));
  await expect(card(page, "$85.00")).toContainText("Waiting for buyer");
  await shopper.getByLabel("Your name").fill("Nadia Quill");
  await button(shopper, "Pay $85.00").click();
  await expect(shopper.getByRole("heading", { level: 1 })).toHaveText("Payment received");
  await expectSound(shopper, EVERY_WAY);

  await say(page, "Subscribe Acme Corp to $40 a month");
  const member = await openAsBuyer(card(page, "$40.00"));
  await button(member, "Agree and subscribe").click();
  await expect(member.getByRole("heading", { level: 1 })).toHaveText("Thank you");
  await expectSound(member);

  await page.bringToFront();
  await expect(card(page, "$1,250.00").getByText("Paid", { exact: true })).toBeVisible();
  await expect(card(page, "$85.00")).toContainText("Completed");
  await expect(card(page, "$40.00")).toContainText("Active");
  await page.goto("/payments?q=Nadia");
  await expect(page.getByRole("row", { name: /Nadia Quill/ })).toContainText("$85.00");
});
