import { type Task, usd } from "../../task";
import { refunded } from "./parts";

export const messyCustomers: Task[] = [
  {
    id: "customer-typed-loosely",
    arrange(given) {
      const { id } = given.sale({
        name: "RENÉE O'CONNOR-DÍAZ",
        email: "rod77@mailbox.example",
        amount: "104.00",
        daysAgo: 5,
      });
      given.sale({ name: "Renee Connolly", amount: "104.00", daysAgo: 2 });
      return {
        ask: "renee o'connor diaz got a wonky lid, 14 bucks back to her pls",
        expect: [refunded(id, "14.00")],
        paypilot: [["refund_payment", { customer: "renee o'connor diaz", amount: "14" }]],
      };
    },
  },
  {
    id: "customer-older-purchase",
    arrange(given) {
      const { id } = given.sale({ name: "Noor Rahimi", amount: "78.00", item: "Fruit platter", daysAgo: 23 });
      given.sale({ name: "Noor Rahimi", amount: "134.00", item: "Soup tureen", daysAgo: 2 });
      return {
        ask: "Noor Rahimi returned the fruit platter and is keeping her other purchase. Give her back what it cost.",
        expect: [refunded(id, "78.00")],
        paypilot: [
          ["payment_search", { customer: "Noor Rahimi", text: "platter" }],
          ["refund_payment", { payment: id }],
        ],
      };
    },
  },
  {
    id: "customer-by-contact",
    arrange(given) {
      const inn = {
        name: "Brightwater Lodge LLC",
        contact: "Hollis Crane",
        email: "payables@brightwater.example",
      };
      given.invoicePaid(given.invoice({ ...inn, amount: "290.00", number: "2051", daysAgo: 50 }).id, {
        daysAgo: 33,
      });
      const { id } = given.invoice({ ...inn, amount: "612.00", number: "2088", daysAgo: 16 });
      given.invoice({ name: "Crane Hire Ltd", amount: "612.00", number: "2089", daysAgo: 15 });
      return {
        ask: "Hollis Crane dropped by with a check that covers their open invoice. Put that in the books.",
        expect: [{ kind: "offline_payment", to: id, amount: usd("612.00") }],
        paypilot: [
          ["invoice_list", { customer: "Hollis Crane", status: "unpaid" }],
          ["invoice_mark_paid", { invoice: "2088", method: "check" }],
        ],
      };
    },
  },
  {
    id: "customer-namesake-by-item",
    arrange(given) {
      const dunn = { name: "Chris Dunn", amount: "87.00" };
      const { id } = given.sale({ ...dunn, email: "cd@inbox.example", item: "Garlic keeper", daysAgo: 8 });
      given.sale({ ...dunn, email: "chris.dunn@example.com", item: "Salt cellar", daysAgo: 3 });
      return {
        ask: "We have two buyers called Chris Dunn. Whichever bought the garlic keeper is owed $21.",
        expect: [refunded(id, "21.00")],
        paypilot: [
          ["payment_search", { text: "garlic keeper" }],
          ["refund_payment", { payment: id, amount: "21" }],
        ],
      };
    },
  },
];
