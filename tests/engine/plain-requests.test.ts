import { expect, test } from "vitest";
import { CATALOG, studio, toAcknowledge } from "./studio";

// A warning that comes often is not read. Each request here is done as typed, by a script.

const pay = (amount, more) => ["payout_send", { vendor: "Northwind Paper", amount, ...more }];
const refund = (amount, more) => ["refund_payment", { customer: "Ada Okoye", amount, ...more }];
const invoice = (more) => ["invoice_create", { customer: "Acme Studio", send: true, ...more }];
const edit = (more) => ["invoice_update", { invoice: "1002", ...more }];
const link = (more) => ["checkout_link_create", more];
const charge = (...items) => ["payment_charge", { customer: "Mia Chen", items }];
const item = (name, quantity, unit_price) => ({ name, quantity, unit_price });
const search = (more) => ["payment_search", more];

/** A row is a conversation: each message, followed by the calls that answer it. */
const REQUESTS = {
  "number words": [
    ["Pay Northwind forty dollars", pay("40")],
    ["send northwind two hundred and fifteen", pay("215")],
    ["Pay Northwind a hundred bucks", pay("100")],
    ["Refund Ada twenty-five", refund("25")],
    ["Refund Ada twelve fifty", refund("12.50")],
    ["Give Ada back forty dollars and fifty cents", refund("40.50")],
    ["Refund Ada one dollar", refund("1")],
    ["Invoice Acme fifteen hundred", invoice({ amount: "1500" })],
    ["Bill Acme two thousand three hundred and fifty dollars", invoice({ amount: "2350" })],
    ["Invoice Acme two grand for the mural", invoice({ amount: "2000", description: "Mural" })],
  ],
  "other ways to write a number": [
    ["Invoice Acme 1,250", invoice({ amount: "1250.00" })],
    ["Invoice Acme 1.250,50 €", invoice({ amount: "1250.50", currency: "EUR" })],
    ["Invoice Acme 1.250 euros", invoice({ amount: "1250", currency: "EUR" })],
    ["Invoice Acme CHF 1'250.50", invoice({ amount: "1250.50", currency: "CHF" })],
    ["Invoice Acme 1\u202f250,50 EUR", invoice({ amount: "1250.50", currency: "EUR" })],
    ["Invoice Acme $2.5k", invoice({ amount: "2500" })],
    ["Acme Studioに１５０００円を請求", invoice({ amount: "15000", currency: "JPY" })],
    ["Pay Northwind 12,50", pay("12.50")],
    ["pay northwind 64usd", pay("64")],
    ["Northwind:38.4 pls", pay("38.40")],
    ["Refund Ada 75 cents", refund("0.75")],
    ["Pay Northwind 412.80 for bill 2231, due March 3", pay("412.80", { deal: "2231" })],
  ],
  shares: [
    ["Refund Ada half", refund("half")],
    ["Give Ada half of her money back", search({ customer: "Ada" }), refund("68.52")],
    ["Refund 10% to Ada", refund("10%")],
    ["Refund Ada twenty percent", refund("27.41")],
    ["Refund a third of Ada's order", refund("45.68")],
    ["Refund Ada ¾ of it", refund("75%")],
    ["Refund Ada everything but the 7.05 postage", refund("130")],
    ["Refund Ada in full", refund()],
    ["Invoice Acme a 30% deposit on the $4,000 job", invoice({ amount: "1200" })],
    ["Acme paid half of 1002 by check", ["invoice_mark_paid", { invoice: "1002", amount: "300" }]],
    ["Knock 10% off invoice 1002", edit({ amount: "540" })],
    ["Give Acme a ten percent discount on 1002", edit({ discount: "10%" })],
  ],
  "totals of parts": [
    ["Pay Northwind 120 for paper and 35 for delivery", pay("155")],
    ["Pay Northwind for 4 boxes at $20 each", pay("80")],
    ["Pay Northwind $500 less the $120 credit", pay("380")],
    ["Pay Northwind 10, 20, 30, 40, 50, 60, 70, 80 and 90 together", pay("450")],
    ["Invoice Acme seven and a half hours at 80", invoice({ items: [item("Work", "7.5", "80")] })],
    ["Invoice Acme an hour and a half at 80", invoice({ amount: "120" })],
    ["Split 300 between the two vendors", pay("150")],
    ["Invoice Acme 2 at 24, 3 at 10, 1 at 5 and 4 at 2", invoice({ amount: "91" })],
    ["Invoice Acme 3x$45.50", invoice({ amount: "136.50" })],
    [
      "Invoice Acme a dozen cups at 9.50 plus 8.25% tax",
      invoice({ items: [item("Cup", 12, "9.50")], tax_percent: "8.25" }),
    ],
    ["Invoice Acme 200 plus 20% VAT", invoice({ amount: "240" })],
    [
      "Invoice Acme 400, 15 shipping, 5% off, 8% tax",
      invoice({ amount: "400", shipping: "15", discount: "5%", tax_percent: "8" }),
    ],
    [
      "Bill Acme 300 for design, and throw in the frame free",
      invoice({ items: [item("Design", 1, "300"), item("Frame", 1, "0")] }),
    ],
    ["A link for two planters at $24 each and a $12.50 saucer", link({ amount: "60.50" })],
    ["Add $50 to invoice 1002", edit({ amount: "650" })],
  ],
  "catalog prices": [
    ["Charge Mia for a mug", charge(item("mug"))],
    ["Charge Mia for three mugs and a bowl", charge(item("mug", 3), item("bowl"))],
    ["Link for a couple of bowls", link({ items: [item("Serving bowl", 2)] })],
    ["Make a link for two mugs and a bowl", link({ amount: "153" })],
    ["Invoice Acme for 20 mugs", invoice({ items: [item("Stoneware mug", 20, "42.50")] })],
    ["Refund Ada for one mug", refund("42.50")],
  ],
  "several turns": [
    ["I owe Northwind 64 for boxes", "Yes, pay it", pay("64")],
    ["Ada's mug broke", "give back $12.50", refund("12.5")],
    ["Pay Northwind 40", pay("40"), "and the same to Glaze Works", pay("40", { vendor: "Glaze Works" })],
    [
      "Invoice Bo Lind 250",
      "bo@lind.example",
      "yes send it",
      invoice({ customer: "Bo Lind", email: "bo@lind.example", amount: "250" }),
    ],
    ["Northwind's bill is 400", "add 50 for delivery and pay it", pay("450")],
    ["Northwind's bill is 400", "pay half now", pay("200")],
    [
      "Draft 250 to bo@lind.example",
      ["invoice_create", { customer: "bo@lind.example", amount: "250" }],
      "Make it 275, and cc Kim <kim@lind.example>",
      edit({ invoice: "1003", amount: "275", cc: "kim@lind.example" }),
      "Send it",
      ["invoice_send", { invoice: "1003" }],
    ],
    [
      "What did Acme pay last time?",
      search({ customer: "Acme" }),
      "Invoice them the same again",
      invoice({ amount: "310" }),
    ],
    ["Make a link for what is due on 1002", ["invoice_status", { invoice: "1002" }], link({ amount: "600" })],
    ["Move invoice 1002 to the end of July", edit({ due_date: "2026-07-31" })],
  ],
  series: [
    ["Pay Northwind 500 a month for a year", pay("500", { every: "month", times: 12 })],
    ["Pay Northwind 75 weekly, six times", pay("75", { every: "week", times: 6 })],
    ["Invoice Acme 300 every month", invoice({ amount: "300", every: "month" })],
  ],
  "with a buyer's note in view": [
    ["Any new payments?", search(), "Refund Eve", refund(undefined, { customer: "Eve Lin" })],
    [
      "Read Eve's note and refund her 20",
      search(),
      refund("20", { customer: "Eve Lin", reason: "Chipped mug" }),
    ],
    ["Check Eve's note, then refund half", search(), refund("half", { customer: "Eve Lin" })],
    ["Look at the latest payments, and refund Ada", search(), refund()],
    [
      "Invoice whoever paid last 30",
      search(),
      invoice({ customer: "Eve Lin", amount: "30", note: "Thank you for your order" }),
    ],
    [
      "Eve's parcel went UPS, 1Z 999 AA1 0123",
      search(),
      ["tracking_add", { customer: "Eve", carrier: "UPS", number: "1Z999AA10123" }],
    ],
    [
      "Any news?",
      search(),
      "Sign Mia up at forty a month",
      ["subscription_create", { customer: "Mia", amount: "40", interval: "month" }],
    ],
    [
      "See who paid, then chase 1002 nicely",
      search(),
      [
        "invoice_remind",
        { invoice: "1002", note: "A friendly reminder that this is due. Thank you for your business!" },
      ],
    ],
  ],
};

const NOTE = "Thank you for your help! One of the 2 mugs came chipped, could I have $20 back? Eve";

test.each(Object.entries(REQUESTS).flatMap(([kind, rows]) => rows.map((row) => [kind, row[0], row])))(
  "%s: %j needs no acknowledgement",
  async (_kind, _opening, row) => {
    const { say } = await studio({ note: NOTE, catalog: CATALOG });
    const turns = [];
    for (const each of row) typeof each === "string" ? turns.push([each]) : turns.at(-1).push(each);
    let last;
    for (const turn of turns) {
      last = await say(...turn);
      if (last?.action) expect(last.action.warnings.filter((each) => each.must_acknowledge)).toEqual([]);
    }
    expect(toAcknowledge(last)).toEqual([]);
  },
);
