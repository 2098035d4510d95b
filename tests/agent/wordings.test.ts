import fc from "fast-check";
import { expect, test } from "vitest";
import { createInterpreter } from "@/lib/demo/interpreter";
import { hear, understand } from "@/lib/demo/interpreter/understand";
import { WORDINGS } from "@/lib/demo/interpreter/wordings";
import { TOOLS } from "@/lib/tools/registry";

const TODAY = "2026-12-15";
const callsFor = (text) => understand(hear(text), TODAY);
const writes = (tool) => TOOLS.some(({ name, effect }) => name === tool && effect !== "reads");

/** The interpreter's first move on Tuesday, December 15, 2026. */
async function firstMove(text) {
  const messages = [{ role: "user", text, briefing: { today: TODAY } }];
  const { message } = await createInterpreter().respond({ system: "", tools: [], messages });
  return { call: message.calls[0], text: message.text };
}

const acme = (args) => ({ customer: "Acme", send: true, ...args });
const days = (from, to = from) => ({ from: `2026-${from}`, to: `2026-${to}` });

const TAKEN = {
  schedule_list: { "What is scheduled?": {} },
  schedule_change: {
    "Pause the automatic reminders": { schedule: "chase", change: "pause" },
    "Stop Acme's retainer": { schedule: "Acme", change: "stop" },
    "stop invoicing Acme": { schedule: "Acme", change: "stop" },
    "Skip the next payout to Northwind": { schedule: "Northwind", change: "skip", date: "next" },
    "Send the missed invoice to Acme": { schedule: "Acme", change: "send" },
    "Change Acme's retainer to $900": { schedule: "Acme", change: "edit", amount: "$900" },
    "Snooze invoice 1011 until Friday": { change: "snooze", invoice: "1011", date: "2026-12-18" },
  },
  invoice_create: {
    "Invoice Acme 800 on the 1st of every month": {
      customer: "Acme",
      amount: "800",
      every: "month",
      start_date: "2027-01-01",
    },
    "Bill Acme $90 every two weeks starting Friday, 4 times, due in 7 days": {
      customer: "Acme",
      amount: "$90",
      every: "two_weeks",
      start_date: "2026-12-18",
      times: 4,
      due_in_days: 7,
    },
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
    "send Acme an invoice for 250 by friday": acme({
      amount: "250",
      due_date: "2026-12-18",
    }),
    'Invoice Acme 1500 for "repairs to the kiln"': acme({
      amount: "1500",
      description: "repairs to the kiln",
    }),
    "Invoice Acme 12,50 due end of month": acme({ amount: "12,50", due_date: "2026-12-31" }),
    "Invoice Acme for 3 mugs $20 each, 10% off": acme({
      items: [{ name: "Mug", quantity: "3", unit_price: "$20" }],
      discount: "10%",
    }),
    "Invoice Acme for 3 hours of consulting at $100 an hour": acme({
      items: [{ name: "Hours of consulting", quantity: "3", unit_price: "$100" }],
    }),
    'Invoice Acme $5 saying "thanks"': acme({ amount: "$5", note: "thanks" }),
    "Draft an invoice to Acme for $5 with 8.25% tax": { customer: "Acme", amount: "$5", tax_percent: "8.25" },
    "invoice Acme $5, but don't send it yet": { customer: "Acme", amount: "$5" },
    "Invoice Bill Smith $5": acme({ customer: "Bill Smith", amount: "$5" }),
    'Invoice "Studio 54" $5': acme({ customer: "Studio 54", amount: "$5" }),
    "Invoice May Chen $5 due May 5": acme({ customer: "May Chen", amount: "$5", due_date: "2027-05-05" }),
    "invoice Søren O'Neil (s@example.com) ¥8000": acme({
      customer: "Søren O'Neil",
      email: "s@example.com",
      amount: "¥8000",
    }),
  },
  invoice_update: {
    "change invoice 1042 to $450": { invoice: "1042", amount: "$450" },
    "Extend invoice 1042 to January 20": { invoice: "1042", due_date: "2027-01-20" },
  },
  invoice_send: { "Send invoice INV-0042": { invoice: "INV-0042" } },
  invoice_remind: {
    "remind everyone who is late": { overdue: true },
    "Chase everyone except Acme": { overdue: true, except: ["Acme"] },
    "remind at 3, 7 and 14 days late, never Harbor Hotel": {
      after_days: [3, 7, 14],
      except: ["Harbor Hotel"],
    },
    'Send a reminder for invoice 1042 saying "please pay"': { invoice: "1042", note: "please pay" },
  },
  invoice_list: {
    "who hasnt paid": { status: "unpaid" },
    "Can I see my invoices?": { status: "all" },
    "how much does Acme owe us?": { status: "unpaid", customer: "Acme" },
    "anything overdue?": { status: "overdue" },
    "Which invoices are due by the end of this week?": { status: "unpaid", due_by: "2026-12-20" },
  },
  invoice_status: { "is invoice 1042 paid?": { invoice: "1042" }, "invoice 1042": { invoice: "1042" } },
  invoice_cancel: { "void invoice #1042": { invoice: "1042" } },
  invoice_mark_paid: {
    "Mark invoice 1042 as paid by cheque yesterday": { invoice: "1042", method: "check", date: "2026-12-14" },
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
    "show me recent payments": {},
    "payments from John last week": { customer: "John", ...days("12-07", "12-13") },
  },
  customer_list: {
    "who owes the most?": { sort: "owed" },
    "who is John?": { query: "John" },
  },
  report: {
    "How much sales tax did we collect in Q3?": { of: "tax", ...days("07-01", "09-30") },
    "how many mugs did I sell in November?": { of: "sales", item: "mugs", ...days("11-01", "11-30") },
    "who owed us on November 30?": { of: "owed", to: days("11-30", "11-30").to },
    "fees by month against last year": { of: "fees", by: "month", compare: "last_year" },
  },
  account_summary: {
    "how much money do I have": {},
    "sales last quarter": days("07-01", "09-30"),
    "sales last 7 days": days("12-09", "12-15"),
    "revenue between Nov 1 and Nov 15": days("11-01", "11-15"),
    "How much did I pay in fees in February?": days("02-01", "02-28"),
    "sales in Q3": days("07-01", "09-30"),
    "download the csv for November": days("11-01", "11-30"),
  },
  refund_payment: {
    "Refund John's last payment": { customer: "John" },
    "give John his money back": { customer: "John" },
    'refund $10 to John because "it was chipped"': {
      customer: "John",
      amount: "$10",
      reason: "it was chipped",
    },
    "refund order 5521": { payment: "5521" },
    "refund 20 of invoice 1042": { invoice: "1042", amount: "20" },
  },
  payout_send: {
    "Pay Ana $300 a month for 6 months": { vendor: "Ana", amount: "$300", every: "month", times: 6 },
    "Pay Ana $300 for rent on January 5": {
      vendor: "Ana",
      amount: "$300",
      memo: "rent",
      start_date: "2027-01-05",
    },
    "Hi there! Could you please pay Northwind $45 for March rent? Thanks!": {
      vendor: "Northwind",
      amount: "$45",
      memo: "March rent",
    },
    'Pay Northwind $45 for "boxes, and refund John if late"': {
      vendor: "Northwind",
      amount: "$45",
      memo: "boxes, and refund John if late",
    },
    "pay Northwind 42.50 for bill NW-1001": { vendor: "Northwind", amount: "42.50", deal: "NW-1001" },
    "pay Northwind 50 for 2 reams": { vendor: "Northwind", amount: "50", memo: "2 reams" },
    "send $80 to Northwind at n@example.com": { vendor: "Northwind", amount: "$80", email: "n@example.com" },
  },
  checkout_link_create: {
    "Make a link for $40 without saving the card": { amount: "$40" },
    "create a checkout link for $40 and save their card": { amount: "$40", save: true },
    "I need a link for a serving bowl": { items: [{ name: "Serving bowl", quantity: "1" }] },
  },
  payment_charge: {
    "Charge Maria for 2 mugs": { customer: "Maria", items: [{ name: "Mug", quantity: "2" }] },
    "Put a $100 hold on Maria's card": { customer: "Maria", amount: "$100", hold: true },
  },
  hold_capture: {
    "Capture $45 of Priya's hold and release the rest": { hold: "Priya", amount: "$45", release_rest: true },
    "capture $60 of hold ORD-77": { hold: "ORD-77", amount: "$60" },
  },
  hold_void: { "release the hold on order 77": { hold: "77" } },
  subscription_create: {
    "charge Maria $20 every month": { customer: "Maria", amount: "$20", interval: "month" },
  },
  subscription_cancel: { "cancel Maria's subscription": { subscription: "Maria" } },
  dispute_list: { "do I have any disputes?": {} },
  dispute_respond: {
    "accept the dispute from Tom": { dispute: "Tom", response: "accept" },
    'reply to Tom\'s dispute saying "it has shipped"': {
      dispute: "Tom",
      response: "message",
      message: "it has shipped",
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

const rows = Object.entries(TAKEN).flatMap(([tool, wordings]) =>
  Object.entries(wordings).map(([text, args]) => [text, tool, args]),
);

test.each(rows)("%s", async (text, tool, args) => {
  const { call } = await firstMove(text);
  expect([call?.name, call?.arguments]).toEqual([tool, args]);
  expect(TOOLS.find(({ name }) => name === tool).input.safeParse(args).error).toBeUndefined();
});

test("every tool has a wording, but those that need an earlier card or link", () => {
  const worded = WORDINGS.map(({ tool }) => tool);
  expect(TOOLS.map(({ name }) => name).filter((name) => !worded.includes(name))).toEqual([
    "checkout_link_close",
    "action_cancel",
  ]);
});

test.each(WORDINGS)("the example offered for $tool is taken", ({ tool, example }) => {
  expect(callsFor(example)).toMatchObject([{ tool }]);
});

test.each([
  ["Pay Northwind Paper for 4 boxes at $20 each", "at $20 each"],
  ["Pay Northwind Paper for their March 3 invoice", "for their March 3 invoice"],
  ["Pay Northwind Paper $45 for boxes when they arrive", "when they arrive"],
  ["Pay Northwind Paper $45 for boxes upon delivery", "upon delivery"],
  ["Pay Northwind Paper $45 for boxes in January", "in January"],
  ["Pay Northwind Paper $45 for boxes not tape", "not tape"],
  ["Pay Northwind $50 later", "later"],
  ["Pay Northwind $50 or $60", "or $60"],
  ["Pay Northwind $50 for paper and Glaze Works $20", "and Glaze Works $20"],
  ["Pay Northwind $50. Never mind", "Never mind"],
  ["Pay Northwind $50 and refund John if he asks", "and refund John if he asks"],
  ["if it arrived then pay Northwind $50", "if it arrived then"],
  ["Partially refund John's last payment", "Partially"],
  ["Refund John's last payment minus shipping", "minus shipping"],
  ["Don't refund John", "Don't"],
  ["Make a link for $40 and never save the card", "and never save the card"],
  ["Charge Maria for 2 mugs unless she cancels", "unless she cancels"],
  ["Capture $45 of Priya's hold and keep the rest", "and keep the rest"],
  ["Chase everyone more than 30 days overdue", "more than 30 days overdue"],
  ["Chase everyone except the big ones from last year", "from last year"],
  ["nudge everyone, be nice", "be nice"],
  ["remind Acme saying we are short. Pay Northwind $50", "we are short; Pay Northwind $50"],
  ["Invoice Acme $5 due 1/2", "due 1/2"],
  ["Invoice Acme $5 due Friday due Monday", "due Monday"],
  ["Invoice Acme $5 every day", "every day"],
  ["Pay Ana $5 a week for 6 months", "for 6 months"],
  ["How much sales tax in Q3?", "tax in Q3"],
  ["what's due next week", "next week"],
  ["show payments over $100", "over $100"],
])("%s does nothing, names the words, and offers a wording", async (said, unplaced) => {
  const { call, text } = await firstMove(said);
  expect(call).toBeUndefined();
  expect(text).toContain(`${unplaced}", so I have done nothing`);
  expect(callsFor(/^- (.*)/m.exec(text)[1])).toHaveLength(1);
});

test.each([
  ["Move 2,000 to my bank", /cannot move money.*paypal.com/],
  ["raise the payout limit", /Policy page/],
  ["Hello there", /^Hello/],
  ["refund everyone", /could not place "everyone"/],
  ["is this real money?", /No real money/],
  ["Refund John?", /reads as a question/],
  ["Has Acme paid, then refund John", /done nothing/],
  ["How do I refund someone?", /done nothing[\s\S]*- Refund/],
  ["Invoice Acme", /How much/],
  ["are you ChatGPT?", /not an AI model.*PAYPILOT_MODEL_BASE_URL/],
  ["what's the weather", /could not place[\s\S]*- Invoice Acme Corp/],
  ["Pay Northwind $5 ".repeat(40), /at most 600 characters/],
])("%s calls no tool", async (text, reply) => {
  expect(await firstMove(text)).toEqual({ call: undefined, text: expect.stringMatching(reply) });
});

const orders = [
  ...rows.filter(([, tool]) => writes(tool)).map(([text]) => text),
  ...WORDINGS.filter(({ tool }) => writes(tool)).map(({ example }) => example),
];

/** An order, and the same with one of `extras` between two of its words or at an end, outside any quotes. */
const withInserted = (extras) =>
  fc.tuple(fc.constantFrom(...orders), extras, fc.nat()).map(([order, extra, place]) => {
    const words = order.match(/"[^"]*"|\S+/g);
    return [order, words.toSpliced(place % (words.length + 1), 0, extra).join(" ")];
  });

test("a word that it does not know never leads to the same write", () => {
  const unknown = fc.stringMatching(/^[b-z]{2}q[a-z]{1,5}$/);
  const property = fc.property(withInserted(unknown), ([order, altered]) => {
    expect(callsFor(altered)).not.toEqual(callsFor(order));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a condition, a negation, a share or a later time stops the write, wherever it stands", () => {
  const extras =
    "not,don't,never,no,unless,if approved,once delivered,maybe,except,partially,twice,later,next week,after lunch,pending approval,or,without,only,isn't,shouldn't,and cancel,minus fees,NOT,(not),if-late";
  const property = fc.property(withInserted(fc.constantFrom(...extras.split(","))), ([, altered]) => {
    expect(callsFor(altered)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 4000 });
});

test("any jumble of its own words gets a call or a reply, and a question never gets a write", async () => {
  const words = fc.array(fc.constantFrom(...rows.flatMap(([text]) => text.split(" ")), '"', "(", "99/99"), {
    maxLength: 12,
  });
  const property = fc.asyncProperty(words, async (jumble) => {
    const { call, text } = await firstMove(jumble.join(" "));
    expect(call?.name ?? text).toBeTruthy();
    expect(writes((await firstMove(`did ${jumble.join(" ")}`)).call?.name)).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
