import fc from "fast-check";
import { expect, test } from "vitest";
import { createInterpreter } from "@/lib/demo/interpreter";
import { TOOLS } from "@/lib/tools/registry";

/** The interpreter's first move on Tuesday, December 15, 2026. */
async function firstMove(text) {
  const messages = [{ role: "user", text, briefing: { today: "2026-12-15" } }];
  const { message } = await createInterpreter().respond({ system: "", tools: [], messages });
  return { call: message.calls[0], text: message.text };
}

const acme = (args) => ({ customer: "Acme", send: true, ...args });
const days = (from, to = from) => ({ from: `2026-${from}`, to: `2026-${to}` });

const WORDINGS = {
  invoice_create: {
    "Invoice Acme $1,250 due in 30 days": acme({ amount: "$1,250", due_in_days: 30 }),
    "can you create an invoice for Acme for 90 dollars, net 15?": acme({
      amount: "90 dollars",
      due_in_days: 15,
    }),
    "Bill Acme €80 for a class, due January 15th": acme({
      amount: "€80",
      description: "a class",
      due_date: "2027-01-15",
    }),
    "send Acme an invoice for two hundred and fifty by friday": acme({
      amount: "250",
      due_date: "2026-12-18",
    }),
    "Invoice Acme 1.5k for repairs to the kiln": acme({ amount: "1500", description: "repairs to the kiln" }),
    "Invoice Acme 12,50 due end of month": acme({ amount: "12,50", due_date: "2026-12-31" }),
    "Invoice Acme for 3 mugs $20 each, 10% off": acme({
      items: [{ name: "Mug", quantity: "3", unit_price: "$20" }],
      discount: "10%",
    }),
    "Invoice Acme for 3 hours consulting at $100/hr": acme({
      items: [{ name: "Consulting", quantity: "3", unit_price: "$100" }],
    }),
    "invoce Acme $5 saying thanks": acme({ amount: "$5", note: "thanks" }),
    "Draft an invoice to Acme for $5 with 8.25% tax": { customer: "Acme", amount: "$5", tax_percent: "8.25" },
    "invoice Acme $5, but don't send it yet": { customer: "Acme", amount: "$5" },
    "Invoice Bill Smith $5": acme({ customer: "Bill Smith", amount: "$5" }),
    "Invoice Studio 54 $5": acme({ customer: "Studio 54", amount: "$5" }),
    "Invoice May Chen $5 due May 5": acme({ customer: "May Chen", amount: "$5", due_date: "2027-05-05" }),
    "invoice Søren O'Neil (s@example.com) ¥8000": acme({
      customer: "Søren O'Neil",
      email: "s@example.com",
      amount: "¥8000",
    }),
  },
  invoice_update: {
    "change invoice 1042 from 400 to $450": { invoice: "1042", amount: "$450" },
    "Extend invoice 1042 to January 20": { invoice: "1042", due_date: "2027-01-20" },
  },
  invoice_send: { "Send INV-0042": { invoice: "INV-0042" } },
  invoice_remind: {
    "remind everyone who hasn't paid": { overdue: true },
    "Send a reminder for invoice 1042 saying please pay": { invoice: "1042", note: "please pay" },
  },
  invoice_list: {
    "who hasnt paid": { status: "unpaid" },
    "who hasn't payed": { status: "unpaid" },
    "Can I see my invoices?": { status: "all" },
    "how much does Acme owe us?": { status: "unpaid", customer: "Acme" },
    "anything overdue?": { status: "overdue" },
    "Which invoices are due this week?": { status: "unpaid", due_by: "2026-12-20" },
  },
  invoice_status: { "is invoice 1042 paid?": { invoice: "1042" }, "invoice 1042": { invoice: "1042" } },
  invoice_cancel: { "void invoice #1042": { invoice: "1042" } },
  invoice_mark_paid: {
    "Acme paid invoice 1042 by cheque yesterday": { invoice: "1042", method: "check", date: "2026-12-14" },
    "Record a $200 bank transfer for invoice 1042": {
      invoice: "1042",
      method: "bank_transfer",
      amount: "$200",
    },
  },
  payment_search: {
    "who paid me yesterday?": days("12-14"),
    "did I refund John?": { kind: "refund", customer: "John" },
    "how much have I paid Northwind?": { kind: "sent", customer: "Northwind" },
    "show me the last 5 payments": {},
    "Refund John's payment from last week": { customer: "John", ...days("12-07", "12-13") },
  },
  customer_list: {
    "who owes the most?": { sort: "owed" },
    "who is John?": { query: "John" },
    "Acme Corp": { query: "Acme Corp" },
  },
  account_summary: {
    "how much money do I have": {},
    "sales last quarter": days("07-01", "09-30"),
    "sales last 7 days": days("12-09", "12-15"),
    "revenue between Nov 1 and Nov 15": days("11-01", "11-15"),
    "How much did I pay in fees in February?": days("02-01", "02-28"),
    "month end": days("11-01", "11-30"),
    "download csv": days("11-01", "11-30"),
  },
  refund_payment: {
    "Refund John's last payment": { customer: "John" },
    "give John his money back": { customer: "John" },
    "refund $10 to John because it was chipped": {
      customer: "John",
      amount: "$10",
      reason: "it was chipped",
    },
    "refund order 5521": { payment: "5521" },
    "refund 20 of invoice 1042": { invoice: "1042", amount: "20" },
  },
  payout_send: {
    "pay Northwind 42.50 for bill NW-1001": { vendor: "Northwind", amount: "42.50", deal: "NW-1001" },
    "pay Northwind 50 for 2 reams": { vendor: "Northwind", amount: "50", memo: "2 reams" },
    "send $80 to Northwind at n@example.com": { vendor: "Northwind", amount: "$80", email: "n@example.com" },
  },
  checkout_link_create: {
    "create a checkout link for $40 and save their card": { amount: "$40", save: true },
    "I need a link for a serving bowl": { items: [{ name: "Serving bowl", quantity: "1" }] },
  },
  payment_charge: {
    "Charge Maria for 2 mugs": { customer: "Maria", items: [{ name: "Mug", quantity: "2" }] },
    "Put a $100 hold on Maria's card": { customer: "Maria", amount: "$100", hold: true },
  },
  hold_capture: { "capture $60 of hold ORD-77": { hold: "ORD-77", amount: "$60" } },
  hold_void: { "release the hold on order 77": { hold: "77" } },
  subscription_create: {
    "charge Maria $20 every month": { customer: "Maria", amount: "$20", interval: "month" },
  },
  subscription_cancel: { "cancel Maria's subscription": { subscription: "Maria" } },
  dispute_list: { "do I have any disputes?": {} },
  dispute_respond: {
    "accept the dispute from Tom": { dispute: "Tom", response: "accept" },
    "reply to Tom's dispute saying it has shipped": {
      dispute: "Tom",
      response: "message",
      message: "it has shipped",
    },
    "tell Tom Bell the teapot has shipped": {
      dispute: "Tom Bell",
      response: "message",
      message: "the teapot has shipped",
    },
    "answer Tom's dispute with UPS tracking 1Z999AA1": {
      dispute: "Tom",
      response: "evidence",
      carrier: "UPS",
      number: "1Z999AA1",
    },
  },
  tracking_add: {
    "add tracking 1Z999AA1 UPS to John's order": { customer: "John", carrier: "UPS", number: "1Z999AA1" },
  },
  payment_status: { "status of order 5521": { id: "5521" } },
};

const rows = Object.entries(WORDINGS).flatMap(([tool, wordings]) =>
  Object.entries(wordings).map(([text, args]) => [text, tool, args]),
);

test.each(rows)("%s", async (text, tool, args) => {
  const { call } = await firstMove(text);
  expect([call?.name, call?.arguments]).toEqual([tool, args]);
  expect(TOOLS.find(({ name }) => name === tool).input.safeParse(args).error).toBeUndefined();
});

test("every tool has a wording, but the one that needs an earlier card", () => {
  expect(TOOLS.map(({ name }) => name).filter((name) => !WORDINGS[name])).toEqual(["action_cancel"]);
});

test.each([
  ["Move 2,000 to my bank", /cannot move money.*Finances/],
  ["invoice Acme every month", /cannot repeat an invoice.*Invoicing page/],
  ["release the money PayPal is holding", /cannot release.*Resolution Center/],
  ["raise the payout limit", /Policy page/],
  ["pay Northwind $50 tomorrow", /later time/],
  ["pay Northwind $50 if they shipped", /did not understand/],
  ["pay Northwind $50 or $60", /could not place "\$60"/],
  ["pay Northwind $50 for paper and Glaze Works $20", /could not place/],
  ["Hello there", /^Hello/],
  ["what do I owe?", /not the bills that you get/],
  ["message all customers about the sale", /only with an invoice/],
  ["refund everyone", /one name and one amount/],
  ["how many mugs did I sell?", /cannot count what sold/],
  ["is this real money?", /No real money/],
  ["refund John for half", /as a figure/],
  ["if it arrived then pay Northwind $50", /have done nothing/],
  ["Don't refund John", /have done nothing/],
  ["How do I refund someone?", /Refund the last payment/],
  ["Invoice Acme", /How much/],
  ["are you ChatGPT?", /not an AI model.*PAYPILOT_MODEL_BASE_URL/],
  ["what's the weather", /did not understand[\s\S]*- Invoice Acme Corp/],
])("%s calls no tool", async (text, reply) => {
  expect(await firstMove(text)).toEqual({ call: undefined, text: expect.stringMatching(reply) });
});

test("any jumble of its own words gets a call or a reply, and a question never gets a write", async () => {
  const words = fc.array(
    fc.constantFrom(...rows.flatMap(([text]) => text.split(" ")), '"', "(", "99/99", "¦"),
    { maxLength: 12 },
  );
  const writes = TOOLS.filter(({ effect }) => effect !== "reads").map(({ name }) => name);
  const property = fc.asyncProperty(words, async (jumble) => {
    const { call, text } = await firstMove(jumble.join(" "));
    expect(call?.name ?? text).toBeTruthy();
    const asked = await firstMove(`did ${jumble.join(" ").replaceAll("?", "")}`);
    expect(writes).not.toContain(asked.call?.name);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
