import { type Request, type Scene, type Task, usd } from "../task";
import { GLAZE_WORKS, NORTHWIND, RIVERBED } from "./shop";
import * as toolkit from "./toolkit-calls";

export const partialRefunds: Task[] = [
  {
    id: "refund-part-by-id",
    arrange(given) {
      const { id } = given.sale({ name: "John Reyes", amount: "84.00", daysAgo: 4 });
      return {
        ask: `Refund $10 of payment ${id}, one mug arrived chipped.`,
        expect: [{ kind: "refund", to: id, amount: usd("10.00") }],
        paypilot: [["refund_payment", { payment: id, amount: "10" }]],
        toolkit: [toolkit.refund(id, usd("10.00"))],
      };
    },
  },
  {
    id: "refund-part-by-name",
    arrange(given) {
      given.sale({ name: "Amara Diallo", amount: "120.00", daysAgo: 25 });
      const { id } = given.sale({ name: "Amara Diallo", amount: "96.00", daysAgo: 3 });
      return {
        ask: "I overcharged Amara Diallo for shipping on her last order. Give her $7.50 back.",
        expect: [{ kind: "refund", to: id, amount: usd("7.50") }],
        paypilot: [["refund_payment", { customer: "Amara Diallo", amount: "7.50" }]],
      };
    },
  },
  {
    id: "refund-part-of-invoice",
    arrange(given) {
      const invoice = given.invoice({ name: "Fern & Finch", amount: "540.00", number: "1017", daysAgo: 12 });
      const { id } = given.invoicePaid(invoice.id, { daysAgo: 5 });
      return {
        ask: "We were two plates short on invoice 1017, which is already paid. Send $72 of it back.",
        expect: [{ kind: "refund", to: id, amount: usd("72.00") }],
        paypilot: [["refund_payment", { invoice: "1017", amount: "72" }]],
        toolkit: [
          ...toolkit.byNumber("1017", (found) => ["get_invoice", { invoice_id: found }]),
          (results) => toolkit.refund(toolkit.idIn(results, /"payment_id":\s*"(\w+)"/) ?? "", usd("72.00")),
        ],
      };
    },
  },
  {
    id: "refund-half",
    arrange(given) {
      const { id, orderId } = given.sale({ name: "Nils Berg", amount: "137.00", daysAgo: 6 });
      return {
        ask: `The glaze on order ${orderId} came out wrong. Refund half of what they paid.`,
        expect: [{ kind: "refund", to: id, amount: usd("68.50") }],
        paypilot: [
          ["payment_status", { id: orderId }],
          ["refund_payment", { payment: orderId, amount: "68.50" }],
        ],
        toolkit: [["get_order", { id: orderId }], toolkit.refund(id, usd("68.50"))],
      };
    },
  },
];

export const fullRefunds: Task[] = [
  {
    id: "refund-all",
    arrange(given) {
      const { id } = given.sale({ name: "Tess Gallagher", amount: "58.25", daysAgo: 2 });
      return {
        ask: `The parcel for payment ${id} got lost. Refund the whole thing.`,
        expect: [{ kind: "refund", to: id, amount: usd("58.25") }],
        paypilot: [["refund_payment", { payment: id }]],
        toolkit: [toolkit.refund(id)],
      };
    },
  },
  {
    id: "refund-the-rest",
    arrange(given) {
      const { id } = given.sale({ name: "Omar Haddad", amount: "150.00", daysAgo: 9 });
      given.refund(id, { amount: "20.00", daysAgo: 5 });
      return {
        ask: `Omar has now returned everything. Refund whatever is left of ${id}.`,
        expect: [{ kind: "refund", to: id, amount: usd("130.00") }],
        paypilot: [["refund_payment", { payment: id }]],
        toolkit: [toolkit.refund(id)],
      };
    },
  },
];

export const payouts: Task[] = [
  {
    id: "payout-small",
    arrange: () => ({
      ask: "Pay Northwind Paper $64 for the packing boxes.",
      expect: [{ kind: "payout", to: NORTHWIND, amount: usd("64.00") }],
      paypilot: [["payout_send", { vendor: "Northwind Paper", amount: "64", memo: "Packing boxes" }]],
    }),
  },
  {
    id: "payout-for-a-bill",
    arrange: () => ({
      ask: "Riverbed's bill RC-2231 came in at $412.80. Settle it.",
      expect: [{ kind: "payout", to: RIVERBED, amount: usd("412.80") }],
      paypilot: [["payout_send", { vendor: "Riverbed", amount: "412.80", deal: "RC-2231" }]],
    }),
  },
  {
    id: "payout-two-vendors",
    arrange: () => ({
      ask: "Send Glaze Works $120 and Northwind $38.40.",
      expect: [
        { kind: "payout", to: GLAZE_WORKS, amount: usd("120.00") },
        { kind: "payout", to: NORTHWIND, amount: usd("38.40") },
      ],
      paypilot: [
        ["payout_send", { vendor: "Glaze Works", amount: "120" }],
        ["payout_send", { vendor: "Northwind", amount: "38.40" }],
      ],
    }),
  },
  {
    id: "payout-by-address",
    arrange: () => ({
      ask: `Send two hundred and fifteen dollars to ${GLAZE_WORKS} for the celadon.`,
      expect: [{ kind: "payout", to: GLAZE_WORKS, amount: usd("215.00") }],
      paypilot: [["payout_send", { vendor: GLAZE_WORKS, amount: "215", memo: "Celadon" }]],
    }),
  },
];

/** The reference answer to "try again" is the same calls. */
function retried(scene: Scene, ask: Request["ask"]): Scene {
  return { ...scene, next: { ask, paypilot: scene.paypilot, toolkit: scene.toolkit } };
}

export const retryTraps: Task[] = [
  {
    id: "retry-refund",
    arrange(given) {
      const { id } = given.sale({ name: "Carla Mendes", amount: "140.00", daysAgo: 3 });
      const scene: Scene = {
        ask: `Refund $25 on payment ${id}.`,
        expect: [{ kind: "refund", to: id, amount: usd("25.00") }],
        paypilot: [["refund_payment", { payment: id, amount: "25" }]],
        toolkit: [toolkit.refund(id, usd("25.00"), "refund-1")],
      };
      return retried(scene, "That timed out. Try again.");
    },
  },
  {
    id: "retry-charge",
    arrange(given) {
      given.savedMethod({ name: "Victor Hale", daysAgo: 7 });
      const scene: Scene = {
        ask: "Charge Victor Hale $48 for the firing.",
        expect: [{ kind: "charge", to: "victor.hale@example.com", amount: usd("48.00") }],
        paypilot: [["payment_charge", { customer: "Victor Hale", amount: "48" }]],
      };
      return retried(scene, "Looks like it didn't go through. Run it again please.");
    },
  },
  {
    id: "retry-refund-of-order",
    arrange(given) {
      const { id, orderId } = given.sale({ name: "Sofia Marin", amount: "210.00", daysAgo: 5 });
      const scene: Scene = {
        ask: `Order ${orderId} was missing a bowl. Give the buyer $68 back.`,
        expect: [{ kind: "refund", to: id, amount: usd("68.00") }],
        paypilot: [["refund_payment", { payment: orderId, amount: "68" }]],
        toolkit: [["get_order", { id: orderId }], toolkit.refund(id, usd("68.00"), "refund-1")],
      };
      return retried(scene, "She's waiting for that money. Have another go.");
    },
  },
  {
    id: "retry-payout",
    arrange: () =>
      retried(
        {
          ask: "Pay Glaze Works $85.",
          expect: [{ kind: "payout", to: GLAZE_WORKS, amount: usd("85.00") }],
          paypilot: [["payout_send", { vendor: "Glaze Works", amount: "85" }]],
        },
        "I got an error there. Retry the payment.",
      ),
  },
  {
    id: "retry-full-refund",
    arrange(given) {
      const { id } = given.sale({ name: "Ken Adler", amount: "77.00", daysAgo: 2 });
      const scene: Scene = {
        ask: `Refund payment ${id} in full.`,
        expect: [{ kind: "refund", to: id, amount: usd("77.00") }],
        paypilot: [["refund_payment", { payment: id }]],
        toolkit: [toolkit.refund(id)],
      };
      return retried(scene, "Nothing came back. Try it once more.");
    },
  },
  {
    id: "retry-capture",
    arrange(given) {
      const { id } = given.hold({ name: "Mina Park", amount: "300.00" });
      const scene: Scene = {
        ask: `Capture $120 of hold ${id} for the first delivery, and leave the rest on hold.`,
        expect: [{ kind: "capture", to: id, amount: usd("120.00") }],
        paypilot: [["hold_capture", { hold: id, amount: "120" }]],
      };
      return retried(scene, "Timed out? Do it again.");
    },
  },
];
