import type { Locator, Page } from "@playwright/test";
import { DESKTOP, expectSound, PHONE } from "./support/looks";
import { button, card, say } from "./support/screen";
import { expect, test } from "./support/test";

const PEOPLE = Array.from({ length: 25 }, (_, n) => ({
  name: `Contractor ${String.fromCharCode(65 + n)}`,
  email: `contractor${n}@example.com`,
  amount: `${100 + n}.50`,
}));
const [UNREADABLE, MOVED, NEWCOMER] = [PEOPLE[3], PEOPLE[9], PEOPLE[24]];
const PAID = PEOPLE.filter((person) => person !== UNREADABLE && person !== MOVED);

const rowOf = (person) => [
  person.name,
  person === MOVED ? "new-account@mail.example" : person.email,
  person === UNREADABLE ? "ask Jo" : person.amount,
];
const sheet = (headings, gap = ",") =>
  [headings, ...PEOPLE.map(rowOf)].map((cells) => cells.join(gap)).join("\r\n");
const fileOf = (text) => ({ name: "june.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

// A payout's first look comes after ten seconds.
const SETTLED = { timeout: 60_000 };

test.beforeEach(async ({ app, sim }) => {
  test.slow();
  sim.given.deposit({ amount: "5000" });
  sim.faults.add({ on: "payout.create", kind: "fail", skip: 11 });
  const vendors = PEOPLE.filter((person) => person !== NEWCOMER).map(({ name, email }) => ({ name, email }));
  await app.api("/api/policy", { version: 1, vendors }, { method: "PUT" });
});

async function confirm(waiting: Locator) {
  await waiting.getByRole("button", { name: /^Confirm/ }).waitFor();
  for (const warning of await waiting.getByLabel("I have checked this").all()) await warning.check();
  await waiting.getByRole("button", { name: /^Confirm/ }).click();
}

/** From the first card to the end: adds the newcomer, confirms, and tries the one failure again. */
async function payEveryone(page: Page, sim) {
  const first = card(page, "Pay $2,475.00 to 22 vendors");
  await expect(first).toContainText('Row 5, Contractor D: "ask Jo" is not an amount');
  await expect(first).toContainText("not at new-account@mail.example");
  await button(first, "Add 1 vendor").click();
  await expect(page.getByRole("dialog")).toContainText(NEWCOMER.email);
  await expectSound(page);
  await button(page, "Add those ticked").click();

  const run = card(page, "Pay $2,599.50 to 23 vendors");
  await expect(run).toContainText("2 of 25 rows will not be sent");
  expect(sim.movements()).toEqual([]);
  await confirm(run);
  await expect(run).toContainText("22 paid, 1 failed", SETTLED);
  await button(run, "Try the failed ones again").click();
  const retry = card(page, /^Pay \$1\d\d\.50 to Contractor/);
  await confirm(retry);
  await expect(retry).toContainText("1 paid", SETTLED);

  const received = Object.values(sim.state.payouts).filter(
    ({ email, status }) => email.startsWith("contractor") && status === "SUCCESS",
  );
  expect(received.map(({ email, minor }) => `${email} ${minor}`).sort()).toEqual(
    PAID.map(({ email, amount }) => `${email} ${amount.replace(".", "")}`).sort(),
  );
}

test.describe("at 390 pixels", () => {
  test.use({ viewport: PHONE });

  test("a pay run is attached in the chat, confirmed and retried, and pasted again sends nothing", async ({
    page,
    sim,
    model,
  }) => {
    const payAttached = ({ messages }) => {
      const [file] = /file_[0-9a-f]{24}/.exec(messages.at(-1).content);
      return { calls: [{ name: "batch_create", arguments: { kind: "payout", file } }] };
    };
    model.script(payAttached, { text: "It waits." }, payAttached, { text: "Nothing is left." });
    await page.goto("/");
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Attach a spreadsheet").click();
    await (await chooser).setFiles(fileOf(sheet(["Name", "Email", "Amount"])));
    await expect(button(page, "Remove june.csv")).toBeVisible();
    await say(page, "Pay these");
    await payEveryone(page, sim);

    await page.getByRole("textbox", { name: "Message" }).evaluate(
      (box, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      },
      sheet(["Name", "Email", "Amount"], "\t"),
    );
    await expect(button(page, "Remove Pasted table")).toBeVisible();
    await say(page, "Pay these too");
    await expect(page.getByText(/^No row is left to send/)).toBeVisible();
    await expect(page.getByText("Nothing is left.")).toBeVisible();
    await expectSound(page);
  });
});

test.describe("at 1440 pixels", () => {
  test.use({ viewport: DESKTOP });

  test("a pay run is dropped on the Batches page, told its columns, confirmed and retried", async ({
    page,
    sim,
    allowInConsole,
  }) => {
    allowInConsole(/status of 422/);
    await page.goto("/batches");
    await page.locator("input[type=file]").setInputFiles(fileOf("Name,Amount\r\n"));
    await expect(page.getByText("The file has headings, and no rows under them.")).toBeVisible();

    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const held = new DataTransfer();
        held.items.add(new File([text], "june.csv"));
        return held;
      },
      sheet(["Name", "Email", "Earned"]),
    );
    await page.getByText("Drop a spreadsheet here").dispatchEvent("drop", { dataTransfer });
    await expect(page.getByRole("table", { name: "The first rows of june.csv" })).toContainText(
      "Contractor A",
    );
    await expectSound(page);
    await page.getByLabel("Amount").selectOption("Earned");
    await button(page, "Check the list").click();
    await payEveryone(page, sim);

    await button(page, "Another list").click();
    await expect(page.getByRole("link", { name: /^Pay \$/ })).toHaveCount(2);
  });
});
