import { describe, expect, test } from "vitest";
import { beginTurn } from "@/lib/agent/chat";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { saveFile } from "@/lib/features/batches/files";
import { toolsFor } from "@/lib/mcp/tools";
import { calling, MERCHANT, scriptedChat } from "./chatting";

const OK = { text: "OK." };
const lastResult = (endpoint) => JSON.parse(endpoint.requests.at(-1).messages.at(-1).content);

/** The call as it ran, and what the model was told of it. */
async function called(message, name, args) {
  const { chat, endpoint } = await scriptedChat([calling(name, args), OK], { policy: SAMPLE_POLICY });
  const [call] = (await chat.say(message)).tool_calls;
  return { ...call, told: lastResult(endpoint) };
}

describe("a miscopied id", () => {
  test.each([
    ["a character lost", (id) => id.slice(0, 5) + id.slice(6)],
    ["its end cut off", (id) => id.slice(0, -1)],
    ["a character doubled", (id) => id.slice(0, 9) + id.slice(8)],
    ["two changed", (id) => `ZZ${id.slice(2)}`],
  ])("with %s is read as the one in the message", async (_, slip) => {
    const { chat, endpoint, sale } = await scriptedChat([]);
    const slipped = calling("refund_payment", { payment: slip(sale.id), amount: "10" });
    endpoint.script(calling("payment_status", { id: sale.id }), slipped, OK);
    const { tool_calls } = await chat.say(`Refund $10 of ${sale.id}.`);
    expect(tool_calls).toMatchObject([{}, { status: "pending", arguments: { payment: sale.id } }]);
    expect(lastResult(endpoint).mended).toEqual([`"payment" was miscopied, and was read as ${sale.id}.`]);
  });

  test.each([
    ["two ids are as near", "Show 5AB12345CD678901E and 5AB12345CD678901F", "5AB12345CD678901G"],
    ["it is the next of a series", "Show the order after SHOP2026A0001", "SHOP2026A0002"],
    ["it is the shop's own number", "Show the one after INV-2026-11-001", "INV-2026-12-001"],
    ["it is far off", "Show 5AB12345CD678901E", "5AB12345CD000001E"],
  ])("is left where %s", async (_, message, id) => {
    expect((await called(message, "payment_status", { id })).arguments).toEqual({ id });
  });
});

test("a payment's id given as an invoice is read as the payment, and a long invoice number is not", async () => {
  const { chat, endpoint, sale } = await scriptedChat([]);
  const refund = (invoice) => calling("refund_payment", { invoice, amount: "10" });
  endpoint.script(refund("5AB12345CD678901E"), refund("2026INV0000000412"), OK);
  const { tool_calls } = await chat.say(
    `Refund $10 each of 5AB12345CD678901E and 2026INV0000000412, not ${sale.id}`,
  );
  expect(tool_calls.map((call) => call.arguments)).toEqual([
    { payment: "5AB12345CD678901E", amount: "10" },
    { invoice: "2026INV0000000412", amount: "10" },
  ]);
});

test.each([
  ["Bill Ida Roe (ida@roe.example) $30", "ida@roe.example"],
  ["Bill Ida Roe $30 and copy Tom (tom@roe.example)", undefined],
])("only an address right after the name is added: %s", async (message, email) => {
  const call = await called(message, "invoice_create", { customer: "Ida Roe", amount: "30" });
  expect(call.arguments.email).toBe(email);
});

test.each([
  ["Who hasn't paid?", undefined],
  ["Which invoices are due by Friday?", "2031-01-03"],
  ["Welche Rechnungen sind bis Freitag fällig?", "2031-01-03"],
])("a list is cut at a date only if one was asked for: %s", async (message, dueBy) => {
  const call = await called(message, "invoice_list", { status: "unpaid", due_by: "2031-01-03" });
  expect(call.arguments.due_by).toBe(dueBy);
});

test("an attached sheet brings batch_create, and its name is read as its id", async () => {
  const pay = calling("batch_create", { kind: "payout", file: "june.csv" });
  const { shop, model, endpoint } = await scriptedChat([pay, OK], { policy: SAMPLE_POLICY });
  const { file_id } = await saveFile(shop, "june.csv", Buffer.from("Vendor,Amount\nGlaze Works,12"));
  const run = await beginTurn(shop, MERCHANT, model, { message: "Zapłać im", fileIds: [file_id] });
  expect((await run()).tool_calls).toMatchObject([{ status: "pending", arguments: { file: file_id } }]);
  expect(endpoint.requests[0].tools[1].function.name).toBe("batch_create");
});

describe("an argument that the merchant never gave", () => {
  test("is left out, and the payout goes to the vendor's own address", async () => {
    const args = { vendor: "Glaze Works", amount: "20" };
    const filled = { email: "glaze@works.com", deal: "INV-12345", memo: "packaging", currency: "N/A" };
    const call = await called("Pay Glaze Works $20", "payout_send", { ...args, ...filled });
    expect([call.arguments, call.status, call.told.mended.length]).toEqual([args, "pending", 4]);
  });

  test("is kept if it was given, however it was written", async () => {
    const args = {
      vendor: "Glaze Works",
      amount: "20",
      email: "pay@glazeworks.example",
      deal: "GW-88",
      memo: "Ton",
    };
    const message = "Zahl Glaze Works (pay at glazeworks dot example) 20 $ für Rechnung 88";
    expect((await called(message, "payout_send", args)).arguments).toEqual(args);
  });

  test("gives way to a known customer's address, and is warned of for someone new", async () => {
    const invoice = (customer) =>
      called(`Invoice ${customer} $30`, "invoice_create", {
        customer,
        amount: "30",
        email: "x@made.up",
        send: true,
      });
    const known = await invoice("John");
    expect([known.told.action.which, known.action.warnings]).toEqual([
      expect.stringContaining("john@example.com"),
      [],
    ]);
    expect((await invoice("Ana")).action.warnings).toMatchObject([{ code: "not_from_you" }]);
  });

  test("is never an amount, whose absence would refund everything", async () => {
    const call = await called("Refund John a bit", "refund_payment", { customer: "John", amount: "N/A" });
    expect([call.status, call.action]).toEqual(["error", undefined]);
  });
});

describe("an error", () => {
  test.each([
    ["refund_payment", { customer_name: "John", amout: "10" }, { customer: "John", amount: "10" }],
    ["invoice_status", { invoiceNumber: 1042 }, { invoice: 1042 }],
    ["invoice_remind", { invoices: "1042" }, { invoices: ["1042"] }],
    ["payment_search", { kind: "Refunds" }, { kind: "refund" }],
  ])("of %s shows the corrected call, and does not run it", async (name, args, corrected) => {
    const { told, action } = await called("John, 1042, 10 or 9", name, args);
    expect([told.error.corrected_call, action]).toEqual([{ name, arguments: corrected }, undefined]);
  });

  test.each([{ sum: "10" }, { tax_amount: "10" }])(
    "shows an example where %j cannot be placed",
    async (odd) => {
      const { error } = (await called("Refund John 10", "refund_payment", { customer: "John", ...odd })).told;
      expect([error.corrected_call, error.example.arguments]).toEqual([
        undefined,
        { customer: "Imani Voss" },
      ]);
    },
  );
});

test("the same failing call is not run a third time, and the conversation goes on", async () => {
  const nobody = calling("refund_payment", { customer: "Nobody", amount: "1" });
  const reordered = calling("refund_payment", { amount: "1", customer: "Nobody" });
  const { chat, endpoint } = await scriptedChat([nobody, calling("dispute_list"), reordered, nobody]);
  const reply = await chat.say("Refund Nobody $1");
  expect(reply.error).toMatchObject({
    code: "repeated_failure",
    message: expect.stringContaining('"Nobody"'),
  });
  expect(reply.tool_calls.map(({ error }) => error?.code)).toEqual([
    "not_found",
    undefined,
    "not_found",
    "stopped",
  ]);
  expect(reply.effect).toBe("Nothing was changed.");

  endpoint.script(nobody, OK);
  expect((await chat.say("Try again")).tool_calls[0].error.code).toBe("not_found");
});

test("a model reads one status, why a card waits, and which payment of whose it is", async () => {
  const { told } = await called("Refund John $10", "refund_payment", { customer: "John", amount: "10" });
  expect(told).toMatchObject({ status: "pending", action: { rule: expect.stringContaining("Confirm") } });
  expect(told.action.which).toMatch(/john@example.com.*Payment: \$100.00 on .*Payment id: \w{17}/);

  const payout = calling("payout_send", { vendor: "Glaze Works", amount: "20" });
  const { chat, confirm, endpoint } = await scriptedChat([payout, OK, payout, OK], { policy: SAMPLE_POLICY });
  await confirm((await chat.say("Pay Glaze Works $20")).pending_actions[0]);
  expect((await chat.say("Try again")).tool_calls[0].status).toBe("pending");
  expect(lastResult(endpoint).status).toBe("submitted");
});

test("an MCP client reads why one payout went and another waits, and which of two holds a card is for", async () => {
  const { shop, sim } = await scriptedChat([], { policy: SAMPLE_POLICY });
  const told = async (name, args) =>
    (await toolsFor(shop, MERCHANT).call(name, args)).structuredContent.action;
  const went = await told("payout_send", { vendor: "Northwind", amount: "20" });
  const waits = await told("payout_send", { vendor: "Riverbed", amount: "120" });
  expect([went.status, waits.status]).toEqual(["submitted", "pending"]);
  for (const { rule } of [went, waits]) expect(rule).toContain("$100.00");
  expect(went.rule).not.toBe(waits.rule);

  const [, { id }] = ["30.00", "40.00"].map((amount) => sim.given.hold({ name: "Sam Lee", amount }));
  expect((await told("hold_void", { hold: id })).which).toMatch(new RegExp(`sam.lee@example.com.*${id}`));
});

test("payment_status gives a payment's fee, and its dispute's reason and author", async () => {
  const { call, sim, sale } = await scriptedChat([]);
  const { id } = sim.given.dispute(sale.id, { message: "It never came." });
  const dispute = {
    reason: "merchandise or service not received",
    message: "It never came.",
    message_from: "buyer",
  };
  const [{ fee }] = (await call("payment_search", {})).result.payments;
  expect(Number(fee.value)).toBeGreaterThan(0);
  expect((await call("payment_status", { id: sale.id })).result).toMatchObject({
    fee,
    dispute_id: id,
    dispute,
  });
  expect((await call("payment_status", { id })).result).toMatchObject({ dispute });
});
