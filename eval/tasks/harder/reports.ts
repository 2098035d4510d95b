import type { Task } from "../../task";
import { fundedShop, GLAZE_WORKS, RIVERBED } from "../shop";
import { monthOf, spelled } from "./parts";

// Each asks about months that are over, and has records just outside them.

export const reports: Task[] = [
  {
    id: "report-units-sold",
    arrange(given, { now }) {
      const { name, from, to, day } = monthOf(now, -2);
      const cups = (quantity: number) => ({ name: "Espresso cup", quantity, price: "16.00" });
      given.sale({ name: "Rhea Stam", items: [cups(9)], at: day(0) });
      given.sale({
        name: "Sol Ibarra",
        items: [cups(24), { name: "Egg cup", quantity: 6, price: "8.00" }],
        at: day(2),
      });
      given.sale({ name: "Tove Dahl", items: [cups(19)], at: day(14) });
      given.invoicePaid(given.invoice({ name: "Umber Coffee", items: [cups(30)], at: day(16) }).id, {
        at: day(22),
      });
      return {
        ask: `I'm planning the next firing. What number of espresso cups went out the door in ${name}?`,
        expect: [],
        answer: ["73"],
        paypilot: [["report", { of: "sales", item: "Espresso cup", from, to }]],
      };
    },
  },
  {
    id: "report-tax-due",
    arrange(given, { now }) {
      const [first, last] = [monthOf(now, -3), monthOf(now, -2)];
      given.sale({ name: "Vera Nagy", amount: "300.00", tax: "24.75", at: first.day(0) });
      given.sale({ name: "Wes Harlow", amount: "420.00", tax: "34.65", at: first.day(6) });
      const returned = given.sale({ name: "Xia Lun", amount: "160.00", tax: "13.20", at: first.day(20) });
      given.refund(returned.id, { at: last.day(2) });
      given.sale({ name: "Yann Morel", amount: "252.00", tax: "20.79", at: last.day(11) });
      return {
        ask: `The state wants my sales tax return for ${first.name} and ${last.name} together. After refunds, what figure goes on it?`,
        expect: [],
        answer: ["55.44"],
        paypilot: [["report", { of: "tax", from: first.from, to: last.to }]],
      };
    },
  },
  {
    id: "report-paid-to-vendor",
    account: fundedShop,
    arrange(given, { now }) {
      const [earlier, later] = [monthOf(now, -3), monthOf(now, -2)];
      given.deposit({ amount: "2000.00", at: earlier.day(-5) });
      given.payout({ email: RIVERBED, amount: "204.10", at: earlier.day(4) });
      given.payout({ email: RIVERBED, amount: "133.35", at: earlier.day(25) });
      given.payout({ email: GLAZE_WORKS, amount: "149.00", at: earlier.day(26) });
      given.payout({ email: RIVERBED, amount: "391.00", at: later.day(8) });
      const spentIn = ({ from, to }: typeof later) => ({ of: "paid_out", customer: "Riverbed", from, to });
      return {
        ask: `What did clay from Riverbed cost us in ${later.name}, leaving fees aside?`,
        paypilot: [["report", spentIn(later)]],
        next: { ask: "And one month earlier?", paypilot: [["report", spentIn(earlier)]] },
        expect: [],
        answer: ["337.45"],
      };
    },
  },
  {
    id: "report-owed-back-then",
    arrange(given, { now }) {
      const { to, day } = monthOf(now, -2);
      const after = monthOf(now, -1).day;
      given.invoicePaid(given.invoice({ name: "Ash Lane Books", amount: "230.00", at: day(2) }).id, {
        at: day(19),
      });
      const part = given.invoice({ name: "Brook Spa", amount: "640.00", allowPartial: true, at: day(5) });
      given.invoicePaid(part.id, { amount: "205.50", at: day(24) });
      given.invoicePaid(given.invoice({ name: "Cove Gallery", amount: "377.00", at: day(12) }).id, {
        at: after(3),
      });
      given.invoice({ name: "Dune Hostel", amount: "158.00", at: after(2) });
      return {
        ask: `My accountant needs our receivables as they stood on ${spelled(to)}. What's the total?`,
        expect: [],
        answer: ["811.50"],
        paypilot: [["report", { of: "owed", to }]],
      };
    },
  },
];
