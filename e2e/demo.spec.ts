import { expectSound } from "./support/looks";
import { button, card } from "./support/screen";
import { startPayPilot } from "./support/server";
import { test as base, expect } from "./support/test";

// The usual fixture waits for a shop's books, and here there is no shop until a visitor opens one.
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async app({}, use) {
    const server = await startPayPilot("demo", { PAYPILOT_PUBLIC_DEMO: "1" });
    await use({ url: server.url } as never);
    await server.stop();
  },
});

test.use({ command: "demo" });

test("a visitor opens a shop, takes the tour unseen by another, and resets", async ({
  page,
  newBrowser,
  allowInConsole,
}) => {
  allowInConsole(/status of 401/);
  await page.goto("/");
  await expectSound(page);
  await button(page, "Open my sample shop").click();

  const tour = page.getByRole("region", { name: "Guided tour" });
  await button(tour, "Ask for an invoice").click();
  await button(card(page, /Acme Corp/).last(), "Confirm").click();
  await expect(tour).toContainText("Your Confirm released it.");
  await expect(page.getByRole("main")).not.toContainText(/Only Confirm|Waiting for a Confirm/);
  await button(tour, "Next").click();

  await button(tour, "Pay the new address").click();
  await expect(tour).toContainText("only at the address on its list");
  await expect(page.getByRole("main")).toContainText("billing@northwind.example");
  await page.reload();
  await button(tour, "Next").click();

  await button(tour, "Pay, and lose the reply").click();
  await button(card(page, "Pay $320.00 to Riverbed Clay Supply"), "Confirm").click();
  await expect(tour).toContainText(
    "PayPal was asked twice, recognised the repeat, and made the payout once.",
  );
  await expectSound(page);
  await button(tour, "Next").click();

  await button(tour, "Pay a sample sheet").click();
  const payRun = card(page, "Pay $296.75 to 3 vendors");
  await payRun.getByLabel("I have checked this").check();
  await payRun.getByRole("button", { name: /^Confirm/ }).click();
  await expect(tour).toContainText("Each row was sent once.");
  await button(tour, "Next").click();

  await button(tour, "Open the audit log").click();
  await expect(page.getByRole("main")).toContainText("under the same request id");
  await button(tour, "Finish").click();
  await expect(tour).toBeHidden();

  // A second tour claims nothing that the first one did.
  await button(page, "Tour").click();
  await button(tour, "Ask for an invoice").click();
  await expect(tour).toContainText("You did this before");

  const payouts = async (visitor: typeof page) =>
    (await (await visitor.request.get("/api/actions")).json()).actions.filter(
      ({ tool }: { tool: string }) => tool === "payout_send",
    );
  const stranger = await (await newBrowser()).newPage();
  await stranger.goto("/audit");
  await button(stranger, "Open my sample shop").click();
  await expect(button(stranger, "Ask for an invoice")).toBeVisible();
  expect(await payouts(stranger)).toEqual([]);
  expect(await payouts(page)).toHaveLength(1);

  // On a slow line the old page lives on, and hears of the new shop. It must not ask there for its chat.
  let reconnected = false;
  const heard = page.waitForResponse((response) => {
    reconnected ||= response.url().endsWith("/api/events");
    return reconnected && response.url().endsWith("/api/session");
  });
  await page.route("/", (route) => heard.then(() => route.continue()), { times: 1 });
  await button(page, "Reset").click();
  await button(page, "Reset the shop").click();
  await expect(button(tour, "Ask for an invoice")).toBeVisible();
  expect(await payouts(page)).toEqual([]);

  await page.context().addCookies([{ name: "paypilot_shop", value: "long-gone", url: page.url() }]);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Your sample shop has closed" })).toBeVisible();
});

test("a step of the tour is offered again in a tab whose shop was reset from another", async ({
  page,
  allowInConsole,
}) => {
  allowInConsole(/status of 40[14]/);
  await page.goto("/");
  await button(page, "Open my sample shop").click();
  const tour = page.getByRole("region", { name: "Guided tour" });
  await button(tour, "Ask for an invoice").click();
  await expect(tour).toContainText("Read the card, then press Confirm.");

  await expect(await page.request.post("/api/demo/shop")).toBeOK();
  await expect(page.getByRole("main")).toContainText("There is no such conversation");
  await expect(card(page, /Acme Corp/)).toBeHidden();
  await button(tour, "Ask for an invoice").click();
  await button(card(page, /Acme Corp/), "Confirm").click();
  await expect(tour).toContainText("Your Confirm released it.");
});
