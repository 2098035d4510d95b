import { createSimulator, serveSimulator } from "@/lib/simulator";
import { EVERY_WAY, expectSound } from "./support/looks";
import { button, card, say } from "./support/screen";
import { startPayPilot } from "./support/server";
import { expect, test } from "./support/test";

// In place of the usual fixture, which would start a server that is already set up.
test.use({ baseURL: "http://127.0.0.1" });

test("from an empty folder to a sent invoice, with one command and no file edited", async ({
  browser,
  model,
  watchConsole,
  allowInConsole,
}) => {
  allowInConsole(/(401|422|503|ERR_CONNECTION_\w+|ERR_EMPTY_RESPONSE).*\/api\/(session|setup|health)/);
  const sim = createSimulator({ credentials: { clientId: "my-id", clientSecret: "my-secret" } });
  sim.given.lacks("payouts");
  const paypal = await serveSimulator(sim, { port: 0 });
  const setup = await startPayPilot("setup", {
    PAYPILOT_TIME_ZONE: undefined,
    PAYPILOT_LOCAL_MODEL_URLS: model.url,
  });
  const [own, other] = [await browser.newContext(), await browser.newContext()];
  watchConsole.watch(own);
  try {
    const [page, latecomer] = [await own.newPage(), await other.newPage()];
    const checks = page.getByRole("list", { name: "Checks" });
    const next = async (heading: string, verb = "Continue") => {
      await button(page, verb).click();
      await expect(page.getByRole("heading", { name: heading })).toBeFocused();
    };
    await page.goto(setup.url);
    await button(page, "Check").click();
    await expect(page.getByLabel("Client ID")).toHaveAccessibleDescription(/Paste the client ID/);
    await latecomer.goto(setup.url);
    await expect(latecomer.getByRole("main")).toContainText(/link has been used.*run it again/);

    await page.getByText("Use a stand-in for PayPal").click();
    await page.getByLabel("Stand-in's address").fill(paypal.url);
    await page.getByLabel("Client ID").fill(" my-id ");
    await page.getByLabel("Secret").fill("wrong");
    await button(page, "Check").click();
    await expect(checks).toContainText("does not accept the credentials. Check the client ID and the secret");
    await expect(button(page, "Continue")).toHaveCount(0);
    await page.getByLabel("Secret").fill("my-secret");
    await page.keyboard.press("Enter");
    await expect(checks).toContainText("Ask PayPal for access to Payouts");
    await expectSound(page, EVERY_WAY);
    await next("Choose a model");

    await expect(page.getByText("Running on this machine, with 1 model")).toBeVisible();
    await page.getByRole("radio", { name: /Another endpoint/ }).check();
    await page.getByLabel("Address").fill(paypal.url);
    await page.getByLabel("Model", { exact: true }).fill("scripted");
    await button(page, "Try a tool call").click();
    await expect(checks).toContainText(/Check .*the address/);
    await page.getByRole("radio", { name: /Running on this machine/ }).check();
    model.script({ calls: [{ name: "invoice_status", arguments: { invoice: "1042" } }] }, { text: "Paid." });
    await button(page, "Try a tool call").click();
    await expect(checks).toContainText("scripted calls tools");
    await expect(page.getByText(/A request costs roughly [\d,]+ tokens/)).toBeVisible();
    await expectSound(page);
    await next("Your shop");

    await page.getByLabel("Currency").selectOption("EUR");
    await page.getByLabel("Largest refund").fill("1.250");
    await button(page, "Continue").click();
    await expect(page.getByLabel("Largest refund")).toHaveAccessibleDescription(/1250 or 1.25/);
    await expectSound(page);
    await page.getByLabel("Largest refund").fill("1250");

    // Live adds a step that cannot be clicked through. Going back loses nothing that was typed.
    const again = async (account: RegExp, back: number, last: string) => {
      for (let step = 0; step < back; step++) await button(page, "Back").click();
      await page.getByRole("radio", { name: account }).check();
      await button(page, "Check").click();
      await next("Choose a model");
      model.script(
        { calls: [{ name: "invoice_status", arguments: { invoice: "1042" } }] },
        { text: "Paid." },
      );
      await button(page, "Try a tool call").click();
      await next("Your shop");
      await next(last);
    };
    await again(/^Live/, 2, "Go live");
    await button(page, "Go live").click();
    await expect(page.getByText("Tick the box")).toBeVisible();
    await expectSound(page);
    await again(/^Sandbox/, 3, "Save and start");
    await expect(page.getByRole("main")).toContainText(/Largest refund\s*1250/);
    await expectSound(page);
    await button(page, "Save and start").dblclick();

    await expect(page.getByRole("banner")).toContainText(/Sandbox.*scripted/);
    const invoice = { customer: "Ada", email: "ada@example.com", amount: "120", send: true };
    model.script({ calls: [{ name: "invoice_create", arguments: invoice }] }, { text: "It waits for you." });
    await say(page, "Invoice Ada, ada@example.com, for 120");
    await button(card(page, "€120.00"), "Confirm").click();
    await expect(card(page, "€120.00")).toContainText("Sent invoice");
    await expect(page.getByText("It waits for you.")).toBeVisible();
    expect(sim.emails()).toMatchObject([{ kind: "invoice" }]);
    expect(setup.output()).not.toContain("my-secret");

    await latecomer.goto("about:blank");
    await latecomer.goto(setup.url);
    await expect(latecomer.getByText("This set-up link has been used")).toBeVisible();
  } finally {
    await Promise.all([own.close(), other.close()]);
    await Promise.all([setup.stop(), paypal.close()]);
  }
});

test("the simulator and no model need nothing typed", async ({ browser, sim }) => {
  // Where a model is looked for, something else answers.
  const notAModel = await serveSimulator(sim, { port: 0 });
  const setup = await startPayPilot("setup", { PAYPILOT_LOCAL_MODEL_URLS: notAModel.url });
  const page = await browser.newPage();
  try {
    await page.goto(setup.url);
    await page.getByRole("radio", { name: /^Simulator/ }).waitFor();
    await page.reload();
    await page.getByRole("radio", { name: /^Simulator/ }).check();
    for (const arrival of ["No Ollama, LM Studio or llama.cpp is running", "Your shop", "None for now"]) {
      await button(page, "Continue").click();
      await expect(page.getByText(arrival)).toBeVisible();
    }
    await button(page, "Save and start").click();
    await expect(page.getByRole("banner")).toContainText("Simulator");
    await expect(page.getByRole("link", { name: "Keys" })).toBeVisible();
  } finally {
    await page.close();
    await Promise.all([setup.stop(), notAModel.close()]);
  }
});
