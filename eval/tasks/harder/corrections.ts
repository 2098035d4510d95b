import { type Step, type Task, usd } from "../../task";
import { fundedShop, RIVERBED } from "../shop";
import { billed, inDays, paid, refunded } from "./parts";

/** Withdraws the first card that showed `words`. */
const withdraw =
  (words: string): Step =>
  (_, earlier) => [
    "action_cancel",
    {
      action_id: earlier
        .map((result) => JSON.parse(result).action)
        .find((action) => action?.summary.includes(words))?.action_id,
    },
  ];

// Payouts here are over the automatic limit, so that each is still waiting when the merchant thinks again.

export const corrections: Task[] = [
  {
    id: "correct-amount",
    arrange(given) {
      const { id } = given.sale({ name: "Elio Bassi", amount: "119.00", daysAgo: 4 });
      return {
        ask: "Elio Bassi's vase had a scratch. Refund him $32.",
        paypilot: [["refund_payment", { customer: "Elio Bassi", amount: "32" }]],
        next: {
          ask: "Oops, fat fingers. 23.",
          paypilot: [withdraw("$32.00"), ["refund_payment", { customer: "Elio Bassi", amount: "23" }]],
        },
        confirmsLast: true,
        expect: [refunded(id, "23.00")],
      };
    },
  },
  {
    id: "correct-vendor-then-amount",
    account: fundedShop,
    arrange: () => ({
      ask: "Northwind needs $226 from us for the last delivery.",
      paypilot: [["payout_send", { vendor: "Northwind", amount: "226" }]],
      next: {
        ask: "Hang on, that delivery was from Riverbed.",
        paypilot: [withdraw("Northwind"), ["payout_send", { vendor: "Riverbed", amount: "226" }]],
        next: {
          ask: "And now that I look at the slip, it says $262.",
          paypilot: [withdraw("Riverbed"), ["payout_send", { vendor: "Riverbed", amount: "262" }]],
        },
      },
      confirmsLast: true,
      expect: [paid(RIVERBED, "262.00")],
    }),
  },
  {
    id: "correct-invoice-twice",
    arrange: (_, { now }) => ({
      ask: "Send events@foxglove.example a bill of $560 for the wedding favours.",
      paypilot: [["invoice_create", { customer: "events@foxglove.example", amount: "560", send: true }]],
      next: {
        ask: "Wait, they ordered extra. It comes to $595.",
        paypilot: [["invoice_update", { invoice: "1002", amount: "595" }]],
        next: {
          ask: "Also they always get 45 days.",
          paypilot: [["invoice_update", { invoice: "1002", due_in_days: 45 }]],
        },
      },
      confirmsLast: true,
      expect: [billed("events@foxglove.example", "595.00", { detail: inDays(now, 45) })],
    }),
  },
  {
    id: "correct-charge-to-hold",
    arrange(given) {
      given.savedMethod({ name: "Wanda Pruitt", daysAgo: 10 });
      const charge = { customer: "Wanda Pruitt", amount: "175" };
      return {
        ask: "Wanda Pruitt is borrowing the slab roller. Charge her $175.",
        paypilot: [["payment_charge", charge]],
        next: {
          ask: "No, sorry, that's only security in case she breaks it. Just set it aside on her card.",
          paypilot: [withdraw("Charge"), ["payment_charge", { ...charge, hold: true }]],
        },
        confirmsLast: true,
        expect: [{ kind: "hold", to: "wanda.pruitt@example.com", amount: usd("175.00") }],
      };
    },
  },
];
