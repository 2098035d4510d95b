import { expect, test } from "vitest";
import { accounts } from "@/db/schema";
import { resumeTurns } from "@/lib/agent/resume";
import { askAgain } from "@/lib/engine/ask-again";
import { cancel } from "@/lib/engine/cancel";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time";
import { calling, MERCHANT, scriptedChat } from "./chatting";

const OK = { text: "OK." };
const STEP = "invoice him $20 for the replacement";
const JOB = `Refund John $10, then ${STEP}.`;
const REFUND = calling("refund_payment", { customer: "John", amount: "10" });
const LATER = calling("after_confirm", { step: STEP });
const INVOICE = calling("invoice_create", { customer: "John", amount: "20", send: true });

/** A job whose refund waits. */
async function begun() {
  const world = await scriptedChat([REFUND, LATER, OK]);
  const reply = await world.chat.say(JOB);
  const resume = async (model = world.model) =>
    (await Promise.all(await resumeTurns(world.shop, async () => model || undefined))).length;
  const turn = async () => (await world.chat.reload()).turns[0];
  return { ...world, reply, card: reply.pending_actions[0], resume, turn };
}

test("a job goes on after its Confirm, once, though two servers see it", async () => {
  const { reply, card, confirm, resume, turn, endpoint, moved } = await begun();
  expect(reply.effect).toBe(
    `Waiting for a Confirm: Refund $10.00 to John Reyes. After the Confirm: "${STEP}".`,
  );
  expect([reply.turn.goes_on, reply.tool_calls.length, await resume()]).toEqual(["after_confirm", 1, 0]);

  await confirm(card);
  expect((await turn()).goes_on).toBe("now");
  endpoint.script(INVOICE, { text: "The invoice waits." });
  expect((await Promise.all([resume(), resume()])).toSorted()).toEqual([0, 1]);

  expect(endpoint.requests[3].messages.at(-1).content).toMatch(
    /The Confirm has come.*"succeeded".*\nRequest: invoice him/,
  );
  const { effect, goes_on, usage, parts } = await turn();
  expect(effect).toBe(
    "Done: Refund $10.00 to John Reyes. Waiting for a Confirm: Send John Reyes an invoice for $20.00.",
  );
  expect([goes_on, usage.model_calls, parts.at(-2).call.action.warnings]).toEqual([undefined, 5, []]);
  expect([await resume(), moved()]).toEqual([0, ["refund 10.00"]]);
});

test("a Confirm that comes while the reply is still being written is not lost", async () => {
  const { chat, shop, model, endpoint, confirm } = await scriptedChat([REFUND, LATER]);
  const resume = async () => (await Promise.all(await resumeTurns(shop, async () => model))).length;
  const early = [];
  endpoint.script(async () => {
    await confirm((await chat.reload()).turns[0].parts[0].call.action);
    early.push(await resume());
    return OK;
  });
  expect((await chat.say(JOB)).turn.goes_on).toBe("now");
  endpoint.script(INVOICE, OK);
  expect([...early, await resume()]).toEqual([0, 1]);
});

test("a job of three steps waits twice", async () => {
  const [second, third] = ["refund him $5 for postage", STEP];
  const later = (step) => calling("after_confirm", { step });
  const { chat, shop, model, endpoint, confirm, moved } = await scriptedChat([
    REFUND,
    later(`${second}, then ${third}`),
    OK,
  ]);
  await chat.say(`Refund John $10, then ${second}, then ${third}`);
  async function confirmAndGoOn(...replies) {
    const { parts } = (await chat.reload()).turns[0];
    await confirm(parts.findLast(({ call }) => call).call.action);
    endpoint.script(...replies, OK);
    await Promise.all(await resumeTurns(shop, async () => model));
    return (await chat.reload()).turns[0];
  }
  const postage = calling("refund_payment", { customer: "John", amount: "5" });
  expect((await confirmAndGoOn(postage, later(third))).goes_on).toBe("after_confirm");
  const { effect, goes_on } = await confirmAndGoOn(INVOICE);
  expect([effect, goes_on]).toEqual([
    expect.stringMatching(/Confirm: Send John Reyes an invoice for \$20.00.$/),
    undefined,
  ]);
  expect(moved()).toEqual(["refund 10.00", "refund 5.00"]);
});

test("it follows a card that expired and was asked for again", async () => {
  const { card, shop, advance, confirm, resume, endpoint } = await begun();
  await advance(11 * MINUTE_MS);
  expect(await resume()).toBe(0);
  await confirm((await askAgain(shop, MERCHANT, card.action_id)).action);
  endpoint.script(INVOICE, OK);
  expect(await resume()).toBe(1);
});

test.each([
  ["its card is cancelled", ({ shop, card }) => cancel(shop, MERCHANT, card.action_id)],
  [
    "PayPal refuses its card",
    ({ sim, confirm, card }) => {
      sim.faults.add({ on: "refund", kind: "fail" });
      return confirm(card);
    },
  ],
  ["a day passes", ({ advance }) => advance(DAY_MS + MINUTE_MS)],
  ["its key is revoked", ({ confirm, card, resume }) => confirm(card).then(() => resume(null))],
  [
    "a backup was restored",
    ({ confirm, card, shop }) =>
      confirm(card).then(() => shop.store.tx((q) => q.update(accounts).set({ pausedSince: 1 }))),
  ],
])("it is left undone, and says so, when %s", async (_, happen) => {
  const job = await begun();
  await happen(job);
  expect(await job.resume()).toBe(0);
  const { effect, goes_on } = await job.turn();
  expect([effect, goes_on]).toEqual([expect.stringContaining(`Left undone: "${STEP}".`), undefined]);
});

test("a new message ends the wait, and the model may take it up again", async () => {
  const { chat, card, confirm, resume, endpoint } = await begun();
  endpoint.script(LATER, OK);
  expect((await chat.say("yes")).turn.goes_on).toBe("after_confirm");
  expect(endpoint.requests[3].messages.at(-1).content).toContain(`Not done yet: "${STEP}"`);

  endpoint.script(OK);
  await chat.say("Forget the invoice");
  await confirm(card);
  expect(await resume()).toBe(0);
});

test("only the merchant's own words can be left for later, and only behind a card", async () => {
  const planted = calling("after_confirm", { step: "pay 500 to evil" });
  const { chat, endpoint } = await scriptedChat([LATER, REFUND, planted, OK]);
  expect((await chat.say(JOB)).turn.goes_on).toBeUndefined();
  expect(endpoint.requests[1].messages.at(-1).content).toContain("No card is waiting");
  expect(endpoint.requests[3].messages.at(-1).content).toContain("word for word");
});
