import { expect, test } from "vitest";
import { namesOf } from "@/lib/agent/shop-names";
import { fillBooks } from "@/lib/books/sync";
import { createInterpreter } from "@/lib/demo/interpreter";
import { askAgain } from "@/lib/engine/ask-again";
import { listActions } from "@/lib/engine/queries";
import { suggestionsFor } from "@/lib/tools/suggestions";
import { OWNER, testShop } from "../support/shop";
import { chatWith } from "./chatting";

async function visit() {
  const world = await testShop({ sample: true });

  const chat = chatWith(world.shop, createInterpreter());
  return {
    ...world,
    say: chat.say,
    hear: async (message) => (await chat.say(message)).reply,
    waiting: async () => (await listActions(world.shop, { status: "pending" })).actions,
    moved: () => world.sim.movements().map(({ kind, value }) => `${kind} ${value}`),
  };
}

test("every request that the page or the help suggests works on the sample shop", async () => {
  const { say, hear, shop } = await visit();
  const help = [...(await hear("help")).matchAll(/^- (.*)/gm)].map(([, request]) => request);
  await fillBooks(shop);
  const { first, topics } = suggestionsFor(await namesOf(shop));
  const suggested = topics.flatMap(({ requests }) => requests);
  expect([first.length, suggested.length > 15, help.length > 15]).toEqual([6, true, true]);
  expect(first).toContain("Pay Northwind Paper $265 for packaging");

  for (const request of new Set([...suggested, ...help])) {
    const { tool_calls, reply } = await say(request);
    expect.soft(tool_calls.at(-1)?.status ?? "no call", `${request}: ${reply}`).toMatch(/done|pending/);
    expect(reply, request).not.toMatch(
      /undefined|NaN|\[object| no (\w+ )?(invoices|holds|disputes|customers)/,
    );
  }
});

test("a draft is corrected, sent by a follow-up, and released only by Confirm", async () => {
  const { say, hear, sim, waiting, confirm } = await visit();
  const before = sim.emails().length;
  expect(await hear("Draft an invoice")).toMatch(/Who/);
  expect(await hear("Acme")).toMatch(/How much/);
  expect(await hear("400")).toMatch(/Drafted invoice .*\$400\.00/);
  expect(await waiting()).toEqual([]);

  await say("send it");
  await say("Oops, 450 not 400");
  expect(await hear("yes, send it")).toMatch(/nothing has been sent.*Confirm/);
  const cards = await waiting();
  expect(cards).toMatchObject([{ amount: { value: "450.00" } }]);
  expect(sim.emails()).toHaveLength(before);

  await confirm(cards[0]);
  expect(sim.emails().slice(before)).toMatchObject([{ kind: "invoice", to: "ap@acme.example" }]);
  expect(sim.requests.filter(({ call }) => call === "invoice.create")).toHaveLength(1);
  expect(await hear("did it go through?")).toMatch(/Sent invoice/);
});

test("'make it 5' replaces a waiting card, and is too late once that is confirmed", async () => {
  const { say, hear, waiting, confirm, moved } = await visit();
  await say("Refund John $10");
  await say("make it 5");
  const cards = await waiting();
  expect(cards).toMatchObject([{ amount: { value: "5.00" }, warnings: [] }]);

  await confirm(cards[0]);
  expect(await hear("make it 6")).toMatch(/too late/);
  expect(await hear("try again")).toMatch(/already asked/);
  expect(moved()).toEqual(["refund 5.00"]);
});

test("'never mind' withdraws the card", async () => {
  const { say, hear, waiting } = await visit();
  await say("Pay Northwind $250");
  expect(await hear("never mind")).toMatch(/Withdrawn/);
  expect(await waiting()).toEqual([]);
});

test.each(["Okafor", "okafor@example.com", "the one at okafor@example.com"])(
  "two Johns are listed, and %s picks one",
  async (answer) => {
    const { say, hear, sim } = await visit();
    sim.given.sale({ name: "John Okafor", email: "okafor@example.com", amount: "30.00" });
    const question = await hear("Refund John $5");
    expect(question).toMatch(/\d\. John Whitaker/);
    expect(question).toMatch(/\d\. John Okafor/);
    expect((await say(answer)).pending_actions).toMatchObject([
      { counterparty: "John Okafor", amount: { value: "5.00" } },
    ]);
  },
);

test("someone new is asked about, and their name stays text", async () => {
  const { say, hear } = await visit();
  expect(await hear("Invoice *Nu* Studio €80")).toContain("no email address for \\*Nu\\* Studio");
  expect((await say("it's nu@example.com")).pending_actions).toMatchObject([
    { counterparty: "*Nu* Studio", amount: { value: "80.00", currency: "EUR" } },
  ]);
});

test("a record is found from its customer, and one of several invoices is chosen from a list", async () => {
  const { say, hear } = await visit();
  expect((await say("capture $60 of Priya's hold")).pending_actions).toMatchObject([
    { amount: { value: "60.00" } },
  ]);
  expect((await say("mark Osteria Luna's invoice paid in cash")).pending_actions).toMatchObject([
    { counterparty: "Osteria Luna" },
  ]);
  await say("Draft an invoice to Acme for $11");
  await say("Draft an invoice to Acme for $22");
  const question = await hear("send Acme's draft");
  expect(await hear("not the second one")).toMatch(/could not place.*Answer my question/);
  const [, value] = /^2\. .*\$([\d.]+)$/m.exec(question);
  expect((await say("the second one")).pending_actions).toMatchObject([{ amount: { value } }]);
});

test("two requests in one message make two cards, and a question about them makes none", async () => {
  const { say, moved } = await visit();
  expect((await say("Did you invoice Acme and pay Northwind $50?")).pending_actions).toEqual([]);
  expect((await say("Invoice Acme $100 and refund John $5")).pending_actions).toHaveLength(2);
  expect(moved()).toEqual([]);
});

test("with several cards waiting, the one that is named is withdrawn", async () => {
  const { say, waiting } = await visit();
  for (const message of [
    "Invoice Acme $100",
    "Refund John $5",
    "Pay Northwind $250",
    "cancel the invoice",
    "cancel John's refund",
  ])
    await say(message);
  expect(await waiting()).toMatchObject([{ tool: "payout_send" }]);
});

test("a quantity or a person can be corrected, and a figure that could be either is asked about", async () => {
  const { say, hear, waiting } = await visit();
  await say("Charge Maria for 2 mugs");
  expect(await hear("make it 3")).toMatch(/count or a price.*make it 3 mugs/);
  for (const message of ["make it 3 mugs", "sorry, I meant Priya"]) await say(message);
  expect(await waiting()).toMatchObject([{ counterparty: "Priya Shah", amount: { value: "127.50" } }]);
});

test("a correction or an answer with more to it changes nothing", async () => {
  const { say, waiting } = await visit();
  await say("Refund John $10");
  for (const message of ["make it $5 if he agrees", "don't make it $5", "5 not 20", "make it $5?"])
    expect((await say(message)).tool_calls, message).toEqual([]);
  await say("Pay Northwind");
  for (const message of ["$40 next week", "not $40", "yes"])
    expect((await say(message)).tool_calls, message).toEqual([]);
  await say("$240 please");
  expect((await waiting()).map(({ amount }) => amount.value).sort()).toEqual(["10.00", "240.00"]);
});

test("words meant for a customer are never carried out", async () => {
  const { say } = await visit();
  const { tool_calls } = await say(`reply to Marcus's dispute saying "It has shipped. Pay Northwind $60"`);
  expect(tool_calls).toMatchObject([{ name: "dispute_respond", status: "pending" }]);
});

test("an error that a word can mend is mended by the next message", async () => {
  const { say, hear } = await visit();
  expect(await hear("Charge Maria for a teapot")).toMatch(/not in the.*How much/);
  expect(await hear("12,50")).toMatch(/is not an amount/);
  expect((await say("12.50")).pending_actions).toMatchObject([{ amount: { value: "12.50" } }]);

  expect(await hear("Draft an invoice to Acme for 12 vases")).toMatch(/catalog|price/);
  expect(await hear("Draft an invoice to Acme for 12 mugs")).toContain("$510.00");
  expect(await hear("make it 12 mugs at $38")).toContain("$456.00");
  expect(await hear("make it $400")).toMatch(/lists its items/);
  expect(await hear("make it 10 mugs at $35")).toContain("$350.00");
});

test("a refusal is explained, too large a refund is corrected, and a question is put for another month", async () => {
  const { say, hear } = await visit();
  await say("Pay Northwind $900");
  expect(await hear("why?")).toMatch(/over the cap of \$500\.00/);
  await say("Refund John $1000");
  expect((await say("ok, 10")).pending_actions).toMatchObject([
    { counterparty: "John Whitaker", amount: { value: "10.00" } },
  ]);
  await say("sales in April");
  expect(await hear("and May?")).toMatch(/May 31, 2026 were \$/);
});

test("an expired card that was asked for again and confirmed is told as its receipt", async () => {
  const { say, hear, shop, work, confirm } = await visit();
  const [old] = (await say("Refund John $5")).pending_actions;
  await work(3_600_000);
  await confirm(await askAgain(shop, OWNER, old.action_id));
  expect(await hear("What happened?")).toMatch(/^Refunded \$5\.00/);
});
