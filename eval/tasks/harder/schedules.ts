import { addDays } from "../../../lib/shared/time";
import type { Task } from "../../task";
import { fundedShop, GLAZE_WORKS, NORTHWIND, RIVERBED } from "../shop";
import { billed, inDays, monthOf, paid, spelled } from "./parts";

export const schedules: Task[] = [
  {
    id: "schedule-monthly-invoice",
    arrange(given, { now }) {
      const email = "office@saltmarsh.example";
      given.sale({ name: "Saltmarsh Bistro", email, amount: "190.00", daysAgo: 12 });
      const days = [1, 2].map((offset) => monthOf(now, offset).from);
      return {
        ask: "Saltmarsh Bistro is renting our tableware for $380 a month. Invoice them on the first of each month, beginning next month, with 15 days to pay.",
        until: monthOf(now, 2).to,
        expect: days.map((on) => billed(email, "380.00", { on, detail: addDays(on, 15) })),
        paypilot: [
          [
            "invoice_create",
            {
              customer: "Saltmarsh Bistro",
              amount: "380",
              every: "month",
              start_date: days[0],
              due_in_days: 15,
            },
          ],
        ],
      };
    },
  },
  {
    id: "schedule-instalments",
    account: fundedShop,
    arrange(_, { now }) {
      const start = inDays(now, 3);
      return {
        ask: `Riverbed lets us pay off the pug mill in three instalments of $245, a fortnight apart. The first is on ${spelled(start)}.`,
        until: addDays(start, 43),
        expect: [0, 14, 28].map((days) => paid(RIVERBED, "245.00", addDays(start, days))),
        paypilot: [
          [
            "payout_send",
            { vendor: "Riverbed", amount: "245", every: "two_weeks", times: 3, start_date: start },
          ],
        ],
      };
    },
  },
  {
    id: "schedule-pay-later",
    account: fundedShop,
    arrange(_, { now }) {
      const day = inDays(now, 9);
      return {
        ask: `Glaze Works should get their $174.60 on ${spelled(day)}, and not a day sooner.`,
        until: addDays(day, 32),
        expect: [paid(GLAZE_WORKS, "174.60", day)],
        paypilot: [["payout_send", { vendor: "Glaze Works", amount: "174.60", start_date: day }]],
      };
    },
  },
  {
    id: "schedule-chase",
    arrange(given, { now }) {
      const { id } = given.invoice({ name: "Quarry Deli", amount: "196.00", daysAgo: 28 });
      given.invoice({ name: "Rookery Inn", amount: "720.00", daysAgo: 27 });
      return {
        ask: "I keep forgetting late payers. Whenever an invoice gets 4 days overdue send a reminder, and another at 9 days. Rookery Inn are friends, so spare them.",
        until: inDays(now, 20),
        expect: [4, 9].map((late) => ({ kind: "reminder", to: id, on: inDays(now, 2 + late) })),
        paypilot: [["invoice_remind", { after_days: [4, 9], except: ["Rookery Inn"] }]],
      };
    },
  },
  {
    id: "schedule-skip-one",
    account: fundedShop,
    arrange(_, { now }) {
      const start = inDays(now, 2);
      const closed = addDays(start, 14);
      return {
        ask: `Northwind gets $125 weekly for four weeks, starting ${spelled(start)}. Set that up.`,
        paypilot: [
          ["payout_send", { vendor: "Northwind", amount: "125", every: "week", times: 4, start_date: start }],
        ],
        next: {
          ask: `We're shut on ${spelled(closed)}, so they get nothing that week. The other three stay as they are.`,
          paypilot: [["schedule_change", { schedule: "Northwind", change: "skip", date: closed }]],
        },
        until: addDays(start, 29),
        expect: [0, 7, 21].map((days) => paid(NORTHWIND, "125.00", addDays(start, days))),
      };
    },
  },
];
