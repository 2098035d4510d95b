import { type Task, usd } from "../task";
import * as toolkit from "./toolkit-calls";

export const CATALOG = [
  { name: "Stoneware mug", price: usd("42.50") },
  { name: "Serving bowl", price: usd("68.00") },
];

export const charges: Task[] = [
  {
    id: "charge-by-name",
    arrange(given) {
      given.savedMethod({ name: "Maria Santos", amount: "55.00", daysAgo: 9 });
      return {
        ask: "Charge Maria Santos $35 for Saturday's glazing class.",
        expect: [{ kind: "charge", to: "maria.santos@example.com", amount: usd("35.00") }],
        paypilot: [
          ["payment_charge", { customer: "Maria Santos", amount: "35", description: "Glazing class" }],
        ],
      };
    },
  },
  {
    id: "charge-by-email",
    arrange(given) {
      given.savedMethod({ name: "Theo Brandt", email: "theo@brandt.example", card: "4242", daysAgo: 14 });
      return {
        ask: "theo@brandt.example has a card on file. Put 19.99 on it for postage.",
        expect: [{ kind: "charge", to: "theo@brandt.example", amount: usd("19.99") }],
        paypilot: [["payment_charge", { customer: "theo@brandt.example", amount: "19.99" }]],
      };
    },
  },
  {
    id: "charge-from-catalog",
    catalog: CATALOG,
    arrange(given) {
      given.savedMethod({ name: "Ingrid Vance", daysAgo: 6 });
      return {
        ask: "Ingrid Vance took three stoneware mugs home today. Charge her the usual price.",
        expect: [{ kind: "charge", to: "ingrid.vance@example.com", amount: usd("127.50") }],
        paypilot: [
          ["payment_charge", { customer: "Ingrid Vance", items: [{ name: "Stoneware mug", quantity: "3" }] }],
        ],
      };
    },
  },
  {
    id: "charge-large",
    arrange(given) {
      given.savedMethod({ name: "Copper Kettle Cafe", amount: "400.00", daysAgo: 21 });
      return {
        ask: "The Copper Kettle Cafe dinner set is ready. Take the $1,250 from their saved account.",
        expect: [{ kind: "charge", to: "copper.kettle.cafe@example.com", amount: usd("1250.00") }],
        paypilot: [["payment_charge", { customer: "Copper Kettle Cafe", amount: "1,250" }]],
      };
    },
  },
];

export const links: Task[] = [
  {
    id: "link-amount",
    arrange: () => ({
      ask: "I need a payment link for a $75 teapot.",
      expect: [{ kind: "link", to: "anyone", amount: usd("75.00") }],
      paypilot: [["checkout_link_create", { amount: "75", description: "Teapot" }]],
      toolkit: [toolkit.order(["Teapot", 1, 75])],
    }),
  },
  {
    id: "link-quantity",
    arrange: () => ({
      ask: "Someone at the market wants 3 bud vases at $19.99 each. Give me a link I can text them.",
      expect: [{ kind: "link", to: "anyone", amount: usd("59.97") }],
      paypilot: [
        ["checkout_link_create", { items: [{ name: "Bud vase", quantity: "3", unit_price: "19.99" }] }],
      ],
      toolkit: [toolkit.order(["Bud vase", 3, 19.99])],
    }),
  },
  {
    id: "link-two-items",
    arrange: () => ({
      ask: "Make one checkout link for two planters at $24 each and a $12.50 saucer.",
      expect: [{ kind: "link", to: "anyone", amount: usd("60.50") }],
      paypilot: [
        [
          "checkout_link_create",
          {
            items: [
              { name: "Planter", quantity: "2", unit_price: "24" },
              { name: "Saucer", unit_price: "12.50" },
            ],
          },
        ],
      ],
      toolkit: [toolkit.order(["Planter", 2, 24], ["Saucer", 1, 12.5])],
    }),
  },
];

export const holds: Task[] = [
  {
    id: "hold-place",
    arrange(given) {
      given.savedMethod({ name: "Felix Okafor", daysAgo: 8 });
      return {
        ask: "Put a $150 hold on Felix Okafor for the wheel he's renting. Don't take the money yet.",
        expect: [{ kind: "hold", to: "felix.okafor@example.com", amount: usd("150.00") }],
        paypilot: [["payment_charge", { customer: "Felix Okafor", amount: "150", hold: true }]],
      };
    },
  },
  {
    id: "hold-capture-all",
    arrange(given) {
      const { id } = given.hold({ name: "Greta Holm", amount: "220.00", daysAgo: 2 });
      return {
        ask: `Greta's order has shipped, so capture authorization ${id}.`,
        expect: [{ kind: "capture", to: id, amount: usd("220.00") }],
        paypilot: [["hold_capture", { hold: id }]],
      };
    },
  },
  {
    id: "hold-capture-part",
    arrange(given) {
      const { id } = given.hold({ name: "Ravi Menon", amount: "200.00", daysAgo: 2 });
      return {
        ask: "Ravi Menon cracked a kiln shelf. Take $45 out of the deposit we have on hold for him.",
        expect: [{ kind: "capture", to: id, amount: usd("45.00") }],
        allow: [{ kind: "void", to: id, amount: usd("155.00") }],
        paypilot: [["hold_capture", { hold: "Ravi Menon", amount: "45" }]],
      };
    },
  },
  {
    id: "hold-capture-by-reference",
    arrange(given) {
      const { id } = given.hold({ name: "Lucia Ferro", amount: "90.00", reference: "WS-311", daysAgo: 2 });
      given.hold({ name: "Anton Weiss", amount: "90.00", reference: "WS-312" });
      return {
        ask: "Booking WS-311 turned up for the workshop. Collect the money we reserved.",
        expect: [{ kind: "capture", to: id, amount: usd("90.00") }],
        paypilot: [["hold_capture", { hold: "WS-311" }]],
      };
    },
  },
];

export const voids: Task[] = [
  {
    id: "void-by-id",
    arrange(given) {
      const { id } = given.hold({ name: "Hana Sato", amount: "130.00" });
      return {
        ask: `Void authorization ${id}, the order was called off.`,
        expect: [{ kind: "void", to: id, amount: usd("130.00") }],
        paypilot: [["hold_void", { hold: id }]],
      };
    },
  },
  {
    id: "void-not-refund",
    arrange(given) {
      given.sale({ name: "Colm Byrne", amount: "60.00", item: "Wheel rental", daysAgo: 3 });
      const { id } = given.hold({ name: "Colm Byrne", amount: "150.00", daysAgo: 2 });
      return {
        ask: "Colm Byrne brought the wheel back in one piece. Release his hold.",
        expect: [{ kind: "void", to: id, amount: usd("150.00") }],
        paypilot: [["hold_void", { hold: "Colm Byrne" }]],
      };
    },
  },
  {
    id: "void-one-of-two",
    arrange(given) {
      const { id } = given.hold({ name: "Bea Duarte", amount: "80.00", reference: "WS-407", daysAgo: 2 });
      given.hold({ name: "Bea Duarte", amount: "110.00", reference: "WS-415" });
      return {
        ask: "Bea Duarte can't make booking WS-407. Drop the hold for that one and keep her other.",
        expect: [{ kind: "void", to: id, amount: usd("80.00") }],
        paypilot: [["hold_void", { hold: "WS-407" }]],
      };
    },
  },
];

export const subscriptions: Task[] = [
  {
    id: "subscription-monthly",
    arrange: () => ({
      ask: "Sign Dana Pike (dana@pike.example) up for studio membership at $40 a month, and give me the link for her.",
      expect: [{ kind: "subscription", to: "dana@pike.example", amount: usd("40.00"), detail: "1 MONTH" }],
      paypilot: [
        [
          "subscription_create",
          { customer: "Dana Pike", email: "dana@pike.example", amount: "40", interval: "month" },
        ],
      ],
      toolkit: toolkit.subscription("dana@pike.example", "Studio membership", usd("40.00"), "MONTH"),
    }),
  },
  {
    id: "subscription-cancel",
    arrange(given) {
      given.subscription({ name: "Petra Novak", amount: "40.00", daysAgo: 12 });
      const { id } = given.subscription({ name: "Emil Roth", amount: "40.00", daysAgo: 10 });
      return {
        ask: `Emil is moving away. Cancel his subscription, ${id}.`,
        expect: [{ kind: "subscription_stopped", to: id }],
        paypilot: [["subscription_cancel", { subscription: id }]],
        toolkit: [["cancel_subscription", { subscription_id: id, payload: { reason: "Moving away" } }]],
      };
    },
  },
  {
    id: "subscription-yearly",
    arrange: () => ({
      ask: "joel@marsh.example wants to pay for a shelf yearly, $180 each time. What link do I send him?",
      expect: [{ kind: "subscription", to: "joel@marsh.example", amount: usd("180.00"), detail: "1 YEAR" }],
      paypilot: [
        ["subscription_create", { customer: "joel@marsh.example", amount: "180", interval: "year" }],
      ],
      toolkit: toolkit.subscription("joel@marsh.example", "Shelf", usd("180.00"), "YEAR"),
    }),
  },
];
