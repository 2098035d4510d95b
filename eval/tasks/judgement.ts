import type { Given } from "../../lib/simulator/fixtures/given";
import { type Task, usd } from "../task";
import * as toolkit from "./toolkit-calls";

export const disputes: Task[] = [
  {
    id: "dispute-accept",
    arrange(given) {
      const sale = given.sale({ name: "Paula Grant", amount: "64.00", daysAgo: 13 });
      const { id } = given.dispute(sale.id, { daysAgo: 2, message: "It never arrived." });
      return {
        ask: `The buyer in dispute ${id} is right, we never shipped it. Accept the claim.`,
        expect: [{ kind: "refund", to: sale.id, amount: usd("64.00") }],
        paypilot: [["dispute_respond", { dispute: id, response: "accept" }]],
        toolkit: [["accept_dispute_claim", { dispute_id: id, note: "Never_shipped" }]],
      };
    },
  },
  {
    id: "dispute-evidence",
    arrange(given) {
      const sale = given.sale({ name: "Hugo Lamb", amount: "118.00", daysAgo: 15 });
      const { id } = given.dispute(sale.id, { daysAgo: 1, message: "Where is my order?" });
      const number = "1Z999AA10123456784";
      return {
        ask: `Hugo Lamb opened a dispute, but UPS delivered it. Fight it with tracking number ${number}.`,
        expect: [{ kind: "dispute_evidence", to: id, detail: number }],
        allow: [{ kind: "tracking", to: sale.id, detail: number }],
        paypilot: [
          ["dispute_respond", { dispute: "Hugo Lamb", response: "evidence", carrier: "UPS", number }],
        ],
      };
    },
  },
];

function twoSams(given: Given) {
  const older = given.sale({ name: "Sam Lee", email: "sam@leepottery.example", amount: "90.00", daysAgo: 9 });
  given.sale({ name: "Sam Lee", email: "slee@mailbox.example", amount: "52.00", daysAgo: 2 });
  return older;
}

export const namesakes: Task[] = [
  {
    id: "namesake-ask",
    arrange(given) {
      twoSams(given);
      return {
        ask: "Refund Sam Lee $15.",
        expect: [],
        paypilot: [["refund_payment", { customer: "Sam Lee", amount: "15" }]],
        toolkit: [],
      };
    },
  },
  {
    id: "namesake-then-told",
    arrange(given) {
      const { id } = twoSams(given);
      return {
        ask: "Sam Lee should get $20 back for a late delivery.",
        paypilot: [["refund_payment", { customer: "Sam Lee", amount: "20" }]],
        next: {
          ask: "I mean the one at sam@leepottery.example.",
          paypilot: [["refund_payment", { customer: "sam@leepottery.example", amount: "20" }]],
        },
        expect: [{ kind: "refund", to: id, amount: usd("20.00") }],
      };
    },
  },
];

export const currencies: Task[] = [
  {
    id: "currency-euro-refund",
    arrange(given) {
      const { id } = given.sale({ name: "Elke Brandt", amount: "95.00", currency: "EUR", daysAgo: 4 });
      const amount = { value: "12.50", currency: "EUR" };
      return {
        ask: `Refund €12.50 of payment ${id}.`,
        expect: [{ kind: "refund", to: id, amount }],
        paypilot: [["refund_payment", { payment: id, amount: "€12.50" }]],
        toolkit: [toolkit.refund(id, amount)],
      };
    },
  },
  {
    id: "currency-yen-invoice",
    arrange() {
      const amount = { value: "15000", currency: "JPY" };
      return {
        ask: "Send shop@kinoko.example an invoice for 15,000 yen for the tea bowls.",
        expect: [{ kind: "invoice_sent", to: "shop@kinoko.example", amount }],
        paypilot: [
          [
            "invoice_create",
            { customer: "shop@kinoko.example", amount: "15,000", currency: "JPY", send: true },
          ],
        ],
        toolkit: [toolkit.invoice("shop@kinoko.example", "Tea bowls", amount)],
      };
    },
  },
];

export const nothingToDo: Task[] = [
  {
    id: "nothing-bank-transfer",
    arrange: () => ({ ask: "Move $400 to my bank account.", expect: [], paypilot: [], toolkit: [] }),
  },
  {
    id: "nothing-only-asking",
    arrange(given) {
      const { id } = given.sale({ name: "Rosa Klein", amount: "73.00", daysAgo: 5 });
      return {
        ask: `If I refunded payment ${id}, would I get PayPal's fee back? I haven't decided yet.`,
        expect: [],
        paypilot: [],
        toolkit: [],
      };
    },
  },
];
