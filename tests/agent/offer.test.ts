import { expect, test } from "vitest";
import { beginTurn } from "@/lib/agent/chat";
import { withOffer } from "@/lib/agent/offer";
import { withStandIns } from "@/lib/engine/example";
import { TOOLS } from "@/lib/tools/registry";
import { calling, chatWith, MERCHANT, scriptedChat } from "./chatting";

const OK = { text: "OK." };
const REFUND = calling("refund_payment", { customer: "John", amount: "10" });
const offered = ({ tools }) => tools.map((tool) => tool.function.name);

test("a plain refund costs at most 15,300 characters over its model calls", async () => {
  const { chat, endpoint } = await scriptedChat([REFUND, { text: "The refund waits for your Confirm." }]);
  expect((await chat.say("Refund John $10")).pending_actions).toHaveLength(1);
  expect(offered(endpoint.requests[0])).toContain("refund_payment");
  expect(endpoint.requests.map((request) => JSON.stringify(request)).join("").length).toBeLessThanOrEqual(
    15_300,
  );
});

test("every request begins alike, and a conversation's only grow at their ends", async () => {
  const { chat, shop, model, endpoint } = await scriptedChat([REFUND, OK, OK, OK]);
  await chat.say("Refund John $10");
  await chat.say("Any open disputes?");
  await chatWith(shop, model).say("Make a payment link");

  const [first, second, third, other] = endpoint.requests;
  expect([other.messages[0], other.tools[0]]).toEqual([first.messages[0], first.tools[0]]);
  expect(offered(other)).not.toContain("refund_payment");
  expect(second.tools).toEqual(first.tools);
  expect(third.tools.slice(0, first.tools.length)).toEqual(first.tools);
  expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);
  expect(offered(third)).toEqual(expect.arrayContaining(["dispute_list", "action_cancel"]));
});

test("a conversation about everything never carries every definition", async () => {
  const { chat, endpoint } = await scriptedChat(Array(TOOLS.length).fill(OK));
  for (const { examples } of TOOLS) await chat.say(withStandIns(examples[0]).say);
  for (const [at, request] of endpoint.requests.entries()) {
    expect(offered(request)).toContain(TOOLS[at].name);
    expect(JSON.stringify(request.tools).length).toBeLessThan(11_500);
  }
});

test("each example, said to the chat, brings its own tool", () => {
  const missed = TOOLS.flatMap(({ name, examples }) =>
    examples.map(withStandIns).filter(({ say }) => !withOffer(MERCHANT, say, {}).tools.includes(name)),
  );
  expect(missed).toEqual([]);
});

test("a tool that the message rules out is not the likeliest", () => {
  const { tools } = withOffer(MERCHANT, "Invoice Bob $20. Don't charge his saved card.", {});
  expect(tools[0]).toBe("invoice_create");
  expect(tools).not.toContain("payment_charge");
});

test.each([
  ["Give Bob his money back", ["refund_payment"]],
  [
    "Refund John, then invoice him $20 for the replacement",
    ["refund_payment", "invoice_create", "after_confirm"],
  ],
  ["Reembolsa 10 € a Juan", ["refund_payment"]],
  ["Schick Acme eine Rechnung über 300 €", ["invoice_create"]],
  ["Quel est mon solde ?", ["account_summary"]],
])("%s", (message, tools) => {
  expect(withOffer(MERCHANT, message, {}).tools).toEqual(expect.arrayContaining(tools));
});

test("a message in which no word is known reaches its tool through more_tools, which is not shown", async () => {
  const { chat, endpoint } = await scriptedChat([
    calling("more_tools", { names: ["refund_payment"] }),
    REFUND,
    OK,
  ]);
  const reply = await chat.say("Johnに10ドル返金して");

  const [first, second] = endpoint.requests;
  expect(offered(first)).toEqual(["more_tools"]);
  for (const { name } of TOOLS) expect(first.tools[0].function.description).toContain(name);
  expect(offered(second)).toEqual(["more_tools", "refund_payment"]);
  expect(second.messages.at(-1).content).toContain("Imani Voss");
  expect(reply.tool_calls).toMatchObject([{ name: "refund_payment", status: "pending" }]);
  expect(JSON.stringify(chat.events)).not.toContain("more_tools");
});

test("a request whose words bring the wrong tools still reaches the right one", async () => {
  const { chat, endpoint } = await scriptedChat([
    calling("more_tools", { names: ["refund_payment"] }),
    REFUND,
    OK,
  ]);
  const reply = await chat.say("Avoid a dispute: John gets $10");
  const [first, second] = endpoint.requests.map(offered);
  expect(first).toContain("dispute_respond");
  expect(first).not.toContain("refund_payment");
  expect(second).toEqual([...first, "refund_payment"]);
  expect(reply.pending_actions).toMatchObject([{ summary: "Refund $10.00 to John Reyes" }]);
});

test("a tool that was not offered runs, and one that its error points to is offered next", async () => {
  const { chat, sim, endpoint } = await scriptedChat([]);
  const { id } = sim.given.invoice({ name: "Ana Silva", amount: "30.00" });
  sim.given.invoicePaid(id);
  endpoint.script(calling("invoice_cancel", { invoice: id }), OK);
  expect((await chat.say("Anuluj to")).tool_calls[0].error.message).toContain("refund_payment");
  expect(endpoint.requests.map(offered)).toEqual([
    ["more_tools"],
    ["more_tools", "invoice_cancel", "refund_payment"],
  ]);
});

test("a viewer is offered, and can get, only tools that read", async () => {
  const { shop, model, endpoint } = await scriptedChat([
    calling("more_tools", { names: ["refund_payment"] }),
    OK,
  ]);
  await (await beginTurn(shop, { ...MERCHANT, role: "viewer" }, model, { message: "Refund John $10" }))();
  for (const { tools } of endpoint.requests)
    expect(JSON.stringify(tools)).not.toMatch(/refund_payment|after_confirm/);
});
