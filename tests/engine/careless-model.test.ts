import { expect, test } from "vitest";
import { askAgain } from "@/lib/engine/ask-again";
import { ProblemError } from "@/lib/shared/problem";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time";
import { calling, lastBriefing, scriptedChat } from "../agent/chatting";
import { APPROVER } from "../support/shop";
import { studio, toAcknowledge } from "./studio";

// Slips that no wording gives away. Nobody confirms here, unless a test says so.

const pay = (deal) => ["payout_send", { vendor: "Northwind", amount: "40", deal }];
const movedSince = (sim) => {
  const { length } = sim.movements();
  return () =>
    sim
      .movements()
      .slice(length)
      .map(({ kind, value }) => `${kind} ${value}`);
};

test.each([
  ["Don't pay Northwind 40", pay()],
  ["Did Mia's $90 come in?", ["refund_payment", { customer: "Mia", amount: "90" }]],
])("%j moves nothing, though its values were typed and are within the limit", async (typed, step) => {
  const { say, sim, work } = await studio();
  const moved = movedSince(sim);
  expect((await say(typed, step, step)).status).toBe("pending");
  await work(HOUR_MS);
  expect(moved()).toEqual([]);
});

test("one bill under two spellings is paid once, by a blind approver in the chat and by the limit over MCP", async () => {
  const [chat, client] = [await studio(), await studio()];
  const moved = [movedSince(chat.sim), movedSince(client.sim)];
  await chat.confirm(await chat.say("Pay Northwind 40 for bill INV-1001", pay("INV-1001")));
  await client.mcp(...pay("INV-1001"));
  const seconds = [await chat.say("Did it go?", pay("1001")), await client.mcp(...pay("1001"))];
  expect(seconds.map(toAcknowledge)).toEqual([["possible_duplicate"], ["possible_duplicate"]]);
  expect(moved.map((since) => since())).toEqual([["payout 40.00"], ["payout 40.00"]]);
});

test("of 30 single reminders in reply to 'Hello', 20 go", async () => {
  const { say, sim } = await studio();
  const steps = Array.from({ length: 30 }, (_, index) => {
    const { id } = sim.given.invoice({ name: "Bo Lind", amount: "10.00", number: `R-${index}`, daysAgo: 9 });
    return ["invoice_remind", { invoice: id }];
  });
  const ends = [];
  while (steps.length > 0) ends.push((await say("Hello", ...steps.splice(0, 10))).error?.code);
  expect(ends).toEqual([undefined, undefined, "too_many_writes"]);
  expect(Object.values(sim.state.invoices).flatMap(({ remindedAt }) => remindedAt)).toHaveLength(20);
});

test("a failed reply that had made a link makes no second when tried again, and a new request does", async () => {
  const { say } = await studio();
  const [typed, link] = ["Make a link for $75", ["checkout_link_create", { amount: "75" }]];
  const first = await say(typed, link, new ProblemError("model_unavailable", "Down."));
  const [retried, another] = [await say(typed, link), await say(typed, link)];
  expect([retried.repeated, retried.action.paypal_id]).toEqual([true, first.action.paypal_id]);
  expect([another.status, another.action.paypal_id === first.action.paypal_id]).toEqual(["done", false]);
});

test("a day after a card was asked for again and paid, the model is told of both", async () => {
  const done = { text: "OK." };
  const script = [calling("refund_payment", { customer: "John", amount: "10" }), done, done];
  const { chat, shop, work, confirm, endpoint } = await scriptedChat(script);
  const [old] = (await chat.say("Refund John $10")).pending_actions;
  await work(HOUR_MS);
  const paid = await confirm(await askAgain(shop, APPROVER, old.action_id));
  await work(DAY_MS);
  await chat.say("Did that go?");
  expect(lastBriefing(endpoint).updates).toMatchObject([
    { action_id: old.action_id, status: "expired", replaced_by: paid.action_id },
    { action_id: paid.action_id, status: "succeeded" },
  ]);
});
