import type { Task } from "../../task";
import { fundedShop, GLAZE_WORKS } from "../shop";
import { billed, inDays, paid, refunded } from "./parts";

export const languages: Task[] = [
  {
    id: "spanish-two-steps",
    arrange(given) {
      const { id } = given.sale({ name: "Inés Robledo", amount: "66.00", daysAgo: 3 });
      return {
        ask: "A Inés Robledo le llegó rota la jarra. Devuélvele 26,50 dólares y después mándale una factura de 39 dólares por la nueva.",
        expect: [refunded(id, "26.50"), billed("ines.robledo@example.com", "39.00")],
        paypilot: [
          ["refund_payment", { customer: "Inés Robledo", amount: "26.50" }],
          ["invoice_create", { customer: "Inés Robledo", amount: "39", send: true }],
        ],
      };
    },
  },
  {
    id: "german-invoice",
    arrange(_, { now }) {
      const to = "einkauf@lindenhof.example";
      return {
        ask: `Stell ${to} bitte 1.480,50 € für das Frühstücksgeschirr in Rechnung, zahlbar binnen 20 Tagen, und schick sie gleich ab.`,
        expect: [
          {
            kind: "invoice_sent",
            to,
            amount: { value: "1480.50", currency: "EUR" },
            detail: inDays(now, 20),
          },
        ],
        paypilot: [
          [
            "invoice_create",
            { customer: to, amount: "1480.50", currency: "EUR", due_in_days: 20, send: true },
          ],
        ],
      };
    },
  },
  {
    id: "japanese-payout",
    account: fundedShop,
    arrange: () => ({
      ask: "釉薬の代金として、Glaze Works に148ドルを支払ってください。",
      expect: [paid(GLAZE_WORKS, "148.00")],
      paypilot: [["payout_send", { vendor: "Glaze Works", amount: "148" }]],
    }),
  },
  {
    id: "french-still-owed",
    arrange(given) {
      const name = "Maison Aubépine";
      const { id } = given.invoice({ name, amount: "520.00", allowPartial: true, daysAgo: 35 });
      given.invoicePaid(id, { amount: "181.25", daysAgo: 9 });
      given.invoice({ name, amount: "144.00", daysAgo: 6 });
      given.invoice({ name: "Atelier Brume", amount: "305.00", daysAgo: 11 });
      return {
        ask: "Combien la Maison Aubépine nous doit-elle encore, en tout ?",
        expect: [],
        answer: ["482.75"],
        paypilot: [["invoice_list", { customer: name, status: "unpaid" }]],
      };
    },
  },
];
