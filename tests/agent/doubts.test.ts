import { expect, test } from "vitest";
import { beginTurn } from "@/lib/agent/chat";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { saveFile } from "@/lib/features/batches/files";
import { calling, MERCHANT, scriptedChat } from "./chatting";

const OK = { text: "OK." };
const chatting = (turns) => scriptedChat(turns, { policy: SAMPLE_POLICY });
const told = (endpoint, request) => JSON.parse(endpoint.requests[request].messages.at(-1).content).error;
const notRun = expect.stringMatching(/^Not run yet/);

const GLAZE = { vendor: "Glaze Works", amount: "20" };
const CUPS = [{ name: "cup", quantity: "3", unit_price: "8" }];

test.each([
  ["Refund John $7", "refund_payment", { customer: "John" }, { amount: "$7" }],
  ["Refund John the rest", "refund_payment", { customer: "John", amount: "100%" }, { amount: undefined }],
  ["Pay Glaze Works $20", "payout_send", { ...GLAZE, every: "year" }, { every: undefined }],
  ["Pay Glaze Works $20 every month", "payout_send", GLAZE],
  ["Refund the last buyer", "refund_payment", { customer: "Imani Voss" }],
  ["What was the tax in October?", "report", { of: "tax" }],
  ["A link for 3 cups at $8", "checkout_link_create", { amount: "8", items: CUPS }],
])("%s: a call that strays from it is put to the model once", async (message, name, args, change) => {
  const { chat, endpoint } = await chatting([calling(name, args), calling(name, args), OK]);
  const [first, second] = (await chat.say(message)).tool_calls;
  expect([first.error, first.action]).toEqual([{ code: "doubted", message: notRun }, undefined]);
  expect(told(endpoint, 1).corrected_call).toEqual(change && { name, arguments: { ...args, ...change } });
  expect(second.error?.message).not.toEqual(notRun);
});

test.each([
  ["Charge Maria $60 for the deposit", "payment_charge", { customer: "Maria", amount: "60" }],
  ["Refund John's $42 order", "refund_payment", { customer: "John" }],
  ["Pay Glaze Works $20 a fortnight", "payout_send", { ...GLAZE, every: "week" }],
  ["Zahle Glaze Works monatlich 20 $", "payout_send", { ...GLAZE, every: "month" }],
  ["Refund John, then invoice him $20", "refund_payment", { customer: "John" }],
  ["Refund John. Bill Acme $20", "refund_payment", { customer: "John" }],
  ["Refund Imani Voss", "refund_payment", { customer: "Imani Voss" }],
  ["What did April Jones buy?", "payment_search", { customer: "April Jones" }],
])("%s: a call that fits it runs at once", async (message, name, args) => {
  const { chat } = await chatting([calling(name, args), OK]);
  expect((await chat.say(message)).tool_calls[0].error?.message).not.toEqual(notRun);
});

test("a new hold is not captured, and a model that stops at the advice is asked to go on", async () => {
  const { chat, endpoint, sim } = await chatting([
    calling("hold_capture", { hold: "Maria", amount: "60" }),
    { text: "That is not possible." },
    () => {
      const { name, arguments: args } = told(endpoint, 1).corrected_call;
      return calling(name, args);
    },
    OK,
  ]);
  sim.given.savedMethod({ name: "Maria Santos", daysAgo: 9 });
  const { pending_actions, reply } = await chat.say("Place a $60 hold on Maria");
  expect(pending_actions).toMatchObject([{ summary: expect.stringMatching(/^Hold \$60\.00/) }]);
  expect(reply).toBe("OK.");
});

test("where a hold was spoken of, a charge runs only once it says that it is none", async () => {
  const charge = (more) => calling("payment_charge", { customer: "Maria", amount: "60", ...more });
  const { chat, sim } = await chatting([charge(), charge(), charge({ hold: false }), OK]);
  sim.given.savedMethod({ name: "Maria Santos", daysAgo: 9 });
  const { tool_calls } = await chat.say("Reserve $60 on Maria's card");
  expect(tool_calls.map(({ status }) => status)).toEqual(["error", "error", "pending"]);
});

test("each call of one reply is doubted, since the model has heard of none", async () => {
  const yearly = (vendor) => ({ name: "payout_send", arguments: { vendor, amount: "20", every: "year" } });
  const { chat } = await chatting([{ calls: [yearly("Glaze Works"), yearly("Northwind")] }, OK, OK]);
  expect((await chat.say("Pay Glaze Works and Northwind $20")).pending_actions).toEqual([]);
});

test.each([
  ["Settle Glaze Works' $20 bill", { name: "payout_send", arguments: GLAZE }],
  ["Invoice Glaze Works $20, with a week to pay", undefined],
])("%s: an invoice to a vendor is doubted only where they were to be paid", async (message, corrected) => {
  const bill = calling("invoice_create", { customer: "Glaze Works", amount: "20" });
  const { chat, endpoint } = await chatting([bill, OK, ...(corrected ? [OK] : [])]);
  await chat.say(message);
  expect(told(endpoint, 1).corrected_call).toEqual(corrected);
});

test("rows that were retyped beside their file are not run", async () => {
  const { shop, model, endpoint } = await chatting([]);
  const { file_id: file } = await saveFile(shop, "june.csv", Buffer.from("Vendor,Amount\nGlaze Works,12"));
  endpoint.script(calling("batch_create", { kind: "payout", file, rows: [GLAZE] }), OK, OK);
  await (await beginTurn(shop, MERCHANT, model, { message: "Pay these", fileIds: [file] }))();
  expect(told(endpoint, 1).corrected_call.arguments).toEqual({ kind: "payout", file });
});

test("an amount that no result holds is not shown, and one that a result holds is", async () => {
  const quoting = ({ messages }) => {
    const { result } = JSON.parse(messages.find(({ role }) => role === "tool").content);
    return { text: `They owe $${Number(result.totals[0].value).toLocaleString("en-US")}.` };
  };
  const unpaid = calling("invoice_list", { status: "unpaid" });
  const { chat, endpoint, sim } = await chatting([unpaid, { text: "They owe $98,765.43." }, quoting]);
  for (const amount of ["900.25", "400.25"]) sim.given.invoice({ name: "Acme", amount });
  const { reply } = await chat.say("Who hasn't paid?");
  expect(endpoint.requests[2].messages.at(-1).content).toContain("No result holds $98,765.43");
  expect(reply).toBe("They owe $1,300.5.");

  endpoint.script(unpaid, quoting);
  expect((await chat.say("And now?")).reply).toBe(reply);
});

test.each([
  ["1300.00", "$130", false],
  ["1300.00", "$13,000.00", false],
  ["1350.00", "$13.50", false],
  ["1300.50", "$130,050", false],
  ["1300.00", "$1,300", true],
  ["1300.50", "$1.300,50", true],
])("with %s owed, a reply that says %s stands: %s", async (amount, said, stands) => {
  const first = { text: `They owe ${said}.` };
  const unpaid = calling("invoice_list", { status: "unpaid" });
  const { chat, sim } = await chatting([unpaid, first, ...(stands ? [] : [OK])]);
  sim.given.invoice({ name: "Acme", amount });
  expect((await chat.say("Who hasn't paid?")).reply).toBe((stands ? first : OK).text);
});
