import { describe, expect, test } from "vitest";
import { beginTurn, getConversation, stopTurns } from "@/lib/agent/chat";
import { askToStop, deleteConversation, listConversations } from "@/lib/agent/conversations";
import { cancel } from "@/lib/engine/cancel";
import { listActions } from "@/lib/engine/queries";
import { dayOf, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { chunk } from "../support/model";
import { calling, chatWith, lastBriefing, MERCHANT, scriptedChat } from "./chatting";
import { END, piece, rejection } from "./endpoint";

const OK = { text: "OK." };
const refund = (amount) => calling("refund_payment", { customer: "John", amount });
const NEVER = new Promise(() => {});

function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

const hasText = (chat) => expect.poll(() => chat.events.some(({ type }) => type === "text")).toBe(true);

test("a turn streams its text and calls in order, and counts its tokens and time", async () => {
  const { chat, shop, endpoint } = await scriptedChat([
    { text: "One moment.", ...refund("10") },
    { text: "It waits." },
  ]);
  const reply = await chat.say("Refund John $10");

  expect(chat.events.map(({ type }) => type).join(" ")).toMatch(
    /^start (text )+tool_start tool_end (text )+end$/,
  );
  expect(reply).toMatchObject({
    reply: "One moment.\n\nIt waits.",
    tool_calls: [{ name: "refund_payment", status: "pending" }],
    pending_actions: [{ amount: { value: "10.00" }, words: "Refund John $10" }],
    turn: { status: "done", usage: { model_calls: 2, input_tokens: 200, output_tokens: 20 } },
  });
  expect(reply.turn.usage.duration_ms).toBeGreaterThanOrEqual(reply.tool_calls[0].duration_ms);
  expect((await chat.reload()).turns).toEqual([reply.turn]);
  expect(lastBriefing(endpoint)).toMatchObject({ today: dayOf(shop.now(), shop.timeZone), currency: "USD" });
});

test("a model that never stops calling is asked 12 times, and the conversation goes on", async () => {
  const { chat, endpoint } = await scriptedChat(Array(12).fill(refund("10")));
  const reply = await chat.say("Refund John $10");
  expect(reply.error.code).toBe("too_many_steps");
  expect([reply.tool_calls.length, reply.pending_actions.length]).toEqual([12, 1]);

  endpoint.script(OK);
  expect((await chat.say("Thanks")).reply).toBe("OK.");
});

describe("a cut or broken reply runs no tool", () => {
  const whole = piece({ index: 0, id: "a", args: '{"customer":"John"}' });
  const cut = { chunks: [chunk({ content: "Refunding" }), whole], cut: true };

  test.each([
    ["cut at its length limit", [{ chunks: [whole, chunk({}, "length")] }], "model_cut_short"],
    ["with its connection lost", [cut, cut, cut], "model_broken_reply"],
  ])("%s", async (_, turns, code) => {
    const { chat, shop } = await scriptedChat([...turns, OK]);
    expect(await chat.say("Refund John")).toMatchObject({ error: { code }, tool_calls: [] });
    expect((await listActions(shop)).actions).toEqual([]);
    expect((await chat.say("Hello?")).reply).toBe("OK.");
  });

  test("with half an amount, which the model is told", async () => {
    const half = piece({ index: 0, id: "a", args: '{"customer":"John","amount":"1' });
    const { chat, shop, endpoint } = await scriptedChat([{ chunks: [half, END] }, OK]);
    await chat.say("Refund John $12");
    expect((await listActions(shop)).actions).toEqual([]);
    expect(endpoint.requests[1].messages.at(-1).content).toContain("nothing was run");
  });

  test("and its text is taken back before the next attempt", async () => {
    const { chat } = await scriptedChat([cut, OK]);
    expect((await chat.say("Refund John")).reply).toBe("OK.");
    expect(chat.events.map(({ type }) => type)).toEqual(["start", "text", "retract", "text", "end"]);
  });
});

test("a model that fails after a tool has run leaves the card standing, and runs nothing again", async () => {
  const { chat } = await scriptedChat([refund("10"), rejection("Bad key", 401)]);
  expect(await chat.say("Refund John $10")).toMatchObject({
    error: { code: "model_unauthorized" },
    pending_actions: [{ status: "pending" }],
  });
});

describe("stopping", () => {
  test("hangs up on the model, keeps the words so far, and the conversation goes on", async () => {
    const { chat, endpoint } = await scriptedChat([{ text: "Well", until: NEVER, ...refund("10") }, OK]);
    const running = chat.say("Refund John $10");
    await hasText(chat);
    expect(await chat.stop()).toBe(true);
    expect(await running).toMatchObject({ reply: "Well", tool_calls: [], turn: { status: "stopped" } });
    await expect.poll(endpoint.hangUps).toBe(1);
    expect(await chat.stop()).toBe(false);

    await chat.say("Never mind");
    expect(endpoint.requests[1].messages[2].content).toMatch(/Well.*stopped/);
  });

  test("lets the running tool finish, and starts no other", async () => {
    const draft = { name: "invoice_create", arguments: { customer: "John", amount: "5" } };
    const { chat, sim } = await scriptedChat([{ calls: [draft, ...refund("10").calls] }, OK]);
    sim.faults.add({ on: "invoice.create", kind: "pause" });
    const running = chat.say("Draft John an invoice for $5, and refund him $10");
    await expect.poll(() => sim.requests.some(({ call }) => call === "invoice.create")).toBe(true);
    await chat.stop();
    sim.faults.release();
    expect((await running).tool_calls).toMatchObject([{ status: "done" }, { error: { code: "stopped" } }]);
    // The endpoint refuses a history in which a call has no result.
    await chat.say("Thanks");
  });

  test("works from another server, which can only leave word in the database", async () => {
    const { chat, shop } = await scriptedChat([{ text: "Well", until: NEVER }]);
    const running = chat.say("Hello");
    await hasText(chat);
    await askToStop(shop, MERCHANT, chat.id);
    expect((await running).turn.status).toBe("stopped");
  });

  test("the server saves each running turn as interrupted", async () => {
    const { chat, shop } = await scriptedChat([{ text: "Well", until: NEVER }]);
    const running = chat.say("Hello");
    await hasText(chat);
    await stopTurns(shop);
    expect((await chat.reload()).turns).toMatchObject([
      { status: "failed", error: { code: "turn_interrupted" } },
    ]);
    await running;
  });
});

test("a reload in the middle of a reply shows the card and the words so far, and then the end", async () => {
  const { opened, open } = gate();
  const { chat } = await scriptedChat([refund("10"), { text: "It waits", until: opened }]);
  const running = chat.say("Refund John $10");
  await hasText(chat);
  await expect
    .poll(async () => (await chat.reload()).turns)
    .toMatchObject([{ status: "running", parts: [{ call: { status: "pending" } }, { text: "It waits" }] }]);
  open();
  await running;
  expect((await chat.reload()).turns).toMatchObject([{ status: "done" }]);
});

test("of two messages at once in one conversation, one is answered and the other is told to wait", async () => {
  const { opened, open } = gate();
  const { chat } = await scriptedChat([OK, { ...OK, until: opened }]);
  await chat.say("Hello");
  const both = [chat.say("One"), chat.say("Two")];
  await expect(Promise.race(both)).rejects.toMatchObject({ code: "turn_in_progress" });
  open();
  await Promise.any(both);
  expect((await chat.reload()).turns.map(({ status }) => status)).toEqual(["done", "done"]);
});

test("a turn whose server has died does not block its conversation", async () => {
  const { chat, shop, model, advance } = await scriptedChat([OK, OK]);
  await chat.say("Hello");
  await beginTurn(shop, MERCHANT, model, { message: "Never run", conversationId: chat.id });
  await advance(11 * SECOND_MS);
  await chat.say("Still there?");
  expect((await chat.reload()).turns.map(({ status }) => status)).toEqual(["done", "failed", "done"]);
});

test("the model hears once how each action ended, with the reason for a Cancel", async () => {
  const three = { calls: ["5", "6", "7"].flatMap((amount) => refund(amount).calls) };
  const { chat, shop, confirm, advance, endpoint } = await scriptedChat([three, OK, OK, OK]);
  const [five, six] = (await chat.say("Refund John 5, 6 and 7")).pending_actions;
  await confirm(five);
  await cancel(shop, MERCHANT, six.action_id, "He changed his mind");
  await advance(11 * MINUTE_MS);

  await chat.say("Well?");
  expect(lastBriefing(endpoint).updates).toMatchObject([
    { status: "succeeded", outcome: expect.stringContaining("$5.00") },
    { status: "cancelled", reason: "He changed his mind" },
    { status: "expired" },
  ]);
  await chat.say("And now?");
  expect(lastBriefing(endpoint).updates).toBeUndefined();
  const cards = (await chat.reload()).turns[0].parts.flatMap(({ call }) => call?.action.status ?? []);
  expect(cards).toEqual(["succeeded", "cancelled", "expired"]);
});

test("a long conversation is trimmed by whole turns, and is stored whole", async () => {
  const { chat, endpoint } = await scriptedChat(
    Array(12)
      .fill([refund("10"), OK])
      .flat(),
  );
  for (let turn = 1; turn <= 12; turn++) await chat.say(`Turn ${turn}. ${"Words. ".repeat(500)}`);

  const seen = endpoint.requests.at(-1).messages;
  expect(seen.map(({ role }) => role[0]).join("")).toMatch(/^s(uata){2,6}uat$/);
  expect(seen.at(-3).content).toContain("Turn 12.");
  expect((await chat.reload()).turns).toHaveLength(12);
});

test("conversations are their caller's own, the latest first, and can be deleted", async () => {
  const { chat, shop, model, advance } = await scriptedChat([OK, OK]);
  await chat.say("First");
  await advance(SECOND_MS);
  await chatWith(shop, model).say("Second");
  const titles = async (caller) =>
    (await listConversations(shop, caller)).conversations.map(({ title }) => title);
  expect(await titles(MERCHANT)).toEqual(["Second", "First"]);

  const other = { ...MERCHANT, id: "other" };
  expect(await titles(other)).toEqual([]);
  await expect(getConversation(shop, other, chat.id)).rejects.toMatchObject({ code: "not_found" });
  await expect(deleteConversation(shop, other, chat.id)).rejects.toMatchObject({ code: "not_found" });
  await deleteConversation(shop, MERCHANT, chat.id);
  expect(await titles(MERCHANT)).toEqual(["Second"]);
});
