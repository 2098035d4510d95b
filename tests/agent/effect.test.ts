import { describe, expect, test } from "vitest";
import { cancel } from "@/lib/engine/cancel";
import { calling, MERCHANT, scriptedChat } from "./chatting";

const OK = { text: "OK." };
const refund = (amount) => calling("refund_payment", { customer: "John", amount });
const SEARCH = calling("payment_search", { customer: "John" });
const effects = async (chat) => (await chat.reload()).turns.map(({ effect }) => effect);

describe("a reply's effect", () => {
  test("follows its cards, whatever the model says", async () => {
    const both = { calls: [...refund("5").calls, ...refund("6").calls] };
    const { chat, shop, confirm } = await scriptedChat([both, { text: "I have refunded both." }]);
    const { effect, pending_actions } = await chat.say("Refund John 5 and 6");
    expect(effect).toBe("Waiting for a Confirm: Refund $5.00 to John Reyes; Refund $6.00 to John Reyes.");

    await confirm(pending_actions[0]);
    await cancel(shop, MERCHANT, pending_actions[1].action_id);
    expect(await effects(chat)).toEqual([
      "Done: Refund $5.00 to John Reyes. Dropped: Refund $6.00 to John Reyes.",
    ]);
  });

  test("is nothing for a question, an error or a repeat, and tells of a withdrawal", async () => {
    const { chat, endpoint } = await scriptedChat([
      SEARCH,
      OK,
      refund("500"),
      OK,
      refund("5"),
      OK,
      refund("5"),
      OK,
    ]);
    expect((await chat.say("What did John pay?")).effect).toBe("Nothing was changed.");
    expect((await chat.say("Refund him 500")).effect).toBe("Nothing was changed.");
    const [{ action_id }] = (await chat.say("Refund him 5")).pending_actions;
    expect((await chat.say("Again")).effect).toBe(
      "Nothing was changed. Waiting for a Confirm, from an earlier request: Refund $5.00 to John Reyes.",
    );
    endpoint.script(calling("action_cancel", { action_id }), OK);
    expect((await chat.say("Never mind")).effect).toBe("Withdrawn: Refund $5.00 to John Reyes.");
  });
});

describe("a reply with no call behind it", () => {
  test.each([
    "I have refunded John.",
    "Done!",
    "The refund has been processed.",
    "I'll refund him now.",
    "Your balance is $1,204.50.",
    "Erledigt, ich habe John den Betrag erstattet.",
    "Zwrócono 10 dolarów.",
  ])("is asked for once more, and not kept: %s", async (text) => {
    const { chat, endpoint } = await scriptedChat([{ text }, refund("10"), OK]);
    const reply = await chat.say("Refund John $10");
    expect(reply).toMatchObject({ reply: "OK.", pending_actions: [{}], turn: { usage: { model_calls: 3 } } });
    expect(endpoint.requests[1].messages.at(-1).content).toContain("no tool call behind it");
    expect(JSON.stringify(endpoint.requests[2])).not.toContain(text);
    expect(chat.events.map(({ type }) => type).join(" ")).toMatch(/text retract tool_start/);
  });

  test("is asked for only once, and then stands over its effect", async () => {
    const { chat } = await scriptedChat([
      SEARCH,
      { text: "I refunded him." },
      { text: "I have refunded him." },
    ]);
    expect(await chat.say("Refund John")).toMatchObject({
      reply: "I have refunded him.",
      effect: "Nothing was changed.",
    });
  });

  test.each([
    "Hello! What can I do for you?",
    "Should I refund the $10 to John Reyes or to John Park?",
    "I can't move $10 to a bank. Use paypal.com.",
    "Nothing has been sent.",
    "I'll send it once you give me his address.",
    "I can:\n1. Refund a payment\n2. Send an invoice",
  ])("stands if it claims nothing: %s", async (text) => {
    const { chat } = await scriptedChat([{ text }]);
    expect((await chat.say("Move $10 for John")).reply).toBe(text);
  });

  test("stands if an earlier call gave its figure", async () => {
    const { chat } = await scriptedChat([
      SEARCH,
      { text: "It was paid, $100." },
      { text: "As before, $100.00." },
    ]);
    await chat.say("What did John pay?");
    expect((await chat.say("How much?")).reply).toBe("As before, $100.00.");
  });
});
