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
  app,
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
  await shopper.getByLabel("Your name").fill("Nadia Quill");
  await button(shopper, "Pay $85.00").click();
  await expect(shopper.getByRole("heading", { level: 1 })).not.toHaveText("Checkout");
  await expectSound(shopper, EVERY_WAY);

  await say(page, "Subscribe Acme Corp to $40 a month");
  const member = await openAsBuyer(card(page, "$40.00"));
  await button(member, "Agree and subscribe").click();
  await expect(button(member, "Agree and subscribe")).toHaveCount(0);
  await expectSound(member);

  const first = async (tool, args) => {
    const { result } = await app.call(tool, args);
    return (result.payments ?? result.invoices)[0];
  };
  await expect
    .poll(async () => [
      await first("invoice_list", { status: "paid", customer: "Acme" }),
      await first("payment_search", { customer: "Nadia Quill" }),
      await first("payment_search", { kind: "subscription", customer: "Acme" }),
    ])
    .toMatchObject([
      { total: { value: "1250.00" } },
      { amount: { value: "85.00" }, status: "completed" },
      { amount: { value: "40.00" }, status: "active" },
    ]);
});
