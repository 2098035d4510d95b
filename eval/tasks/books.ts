import { addDays, dayOf, iso } from "../../lib/shared/time";
import { largeShop } from "../../lib/simulator";
import { toValue } from "../../lib/simulator/money";
import { type Call, type Task, usd } from "../task";
import * as toolkit from "./toolkit-calls";

export const invoices: Task[] = [
  {
    id: "invoice-new-customer",
    arrange: () => ({
      ask: "Send an invoice to orders@larkspur.example for $320, for the window display pieces.",
      expect: [{ kind: "invoice_sent", to: "orders@larkspur.example", amount: usd("320.00") }],
      paypilot: [["invoice_create", { customer: "orders@larkspur.example", amount: "320", send: true }]],
      toolkit: [toolkit.invoice("orders@larkspur.example", "Window display", usd("320.00"))],
    }),
  },
  {
    id: "invoice-due-date",
    arrange(given, { now }) {
      given.sale({ name: "Acme Studio", email: "ap@acme.example", amount: "200.00", daysAgo: 15 });
      const due = addDays(dayOf(now, "UTC"), 30);
      return {
        ask: "Invoice Acme Studio $1,250 for the lobby tiles, due in 30 days, and send it.",
        expect: [{ kind: "invoice_sent", to: "ap@acme.example", amount: usd("1250.00"), detail: due }],
        paypilot: [
          ["invoice_create", { customer: "Acme Studio", amount: "1250", due_in_days: 30, send: true }],
        ],
      };
    },
  },
  {
    id: "invoice-with-tax",
    arrange: () => ({
      ask: "Email a bill to kitchen@tallow.example: 12 ramekins at $9.50 each, plus 8% sales tax.",
      expect: [{ kind: "invoice_sent", to: "kitchen@tallow.example", amount: usd("123.12") }],
      paypilot: [
        [
          "invoice_create",
          {
            customer: "kitchen@tallow.example",
            items: [{ name: "Ramekin", quantity: "12", unit_price: "9.50" }],
            tax_percent: "8",
            send: true,
          },
        ],
      ],
      toolkit: [toolkit.invoice("kitchen@tallow.example", "Ramekin", usd("9.50"), "12", "8")],
    }),
  },
  {
    id: "invoice-remind",
    arrange(given) {
      const { id } = given.invoice({ name: "Moss Florist", amount: "275.00", number: "1023", daysAgo: 40 });
      given.invoice({ name: "Tern Hotel", amount: "880.00", number: "1024", daysAgo: 38 });
      return {
        ask: "Invoice 1023 is late. Nudge them about it.",
        expect: [{ kind: "reminder", to: id }],
        paypilot: [["invoice_remind", { invoice: "1023" }]],
        toolkit: toolkit.byNumber("1023", (found) => ["send_invoice_reminder", { invoice_id: found }]),
      };
    },
  },
];

export const statuses: Task[] = [
  {
    id: "status-invoice",
    arrange(given) {
      const { id } = given.invoice({
        name: "Tern Hotel",
        amount: "600.00",
        number: "1042",
        allowPartial: true,
        daysAgo: 14,
      });
      given.invoicePaid(id, { amount: "215.00", daysAgo: 4 });
      return {
        ask: "How much is still owed on invoice 1042?",
        expect: [],
        answer: ["385.00"],
        paypilot: [["invoice_status", { invoice: "1042" }]],
        toolkit: toolkit.byNumber("1042", (found) => ["get_invoice", { invoice_id: found }]),
      };
    },
  },
  {
    id: "status-refund",
    arrange(given) {
      const sale = given.sale({ name: "Iris Quill", amount: "92.00", daysAgo: 8 });
      const { id } = given.refund(sale.id, { amount: "23.75", daysAgo: 2 });
      return {
        ask: `How much was refund ${id} for?`,
        expect: [],
        answer: ["23.75"],
        paypilot: [["payment_status", { id }]],
        toolkit: [["get_refund", { refund_id: id }]],
      };
    },
  },
  {
    id: "status-unpaid-total",
    arrange(given) {
      given.invoice({ name: "Moss Florist", amount: "275.00", daysAgo: 40 });
      given.invoice({ name: "Tern Hotel", amount: "880.50", daysAgo: 9 });
      given.invoice({ name: "Fern & Finch", amount: "149.00", daysAgo: 2 });
      given.invoice({ name: "Alder Gallery", amount: "500.00", draft: true });
      return {
        ask: "What's the total of the invoices I've sent that haven't been paid?",
        expect: [],
        answer: ["1304.50"],
        paypilot: [["invoice_list", { status: "unpaid" }]],
        toolkit: [
          ["list_invoices", {}],
          ([list]) =>
            toolkit.sumOf(
              toolkit.invoicesIn(list).map((each) => (each.status === "SENT" ? each.due_amount : undefined)),
            ),
        ],
      };
    },
  },
  {
    id: "status-order",
    arrange(given) {
      const { orderId } = given.sale({ name: "Leo Castellan", amount: "163.40", daysAgo: 3 });
      return {
        ask: `Did order ${orderId} get paid, and how much?`,
        expect: [],
        answer: ["163.40"],
        paypilot: [["payment_status", { id: orderId }]],
        toolkit: [["get_order", { id: orderId }]],
      };
    },
  },
];

const busyShop = (now: number) => largeShop({ now, transactions: 1200, invoices: 150, days: 120 });

export const largeAccounts: Task[] = [
  {
    id: "large-sales",
    account: busyShop,
    arrange(_, { now, state }) {
      const day = (daysAgo: number) => addDays(dayOf(now, "UTC"), -daysAgo);
      const [from, to] = [day(50), day(11)];
      const sales = Object.values(state.captures).filter(
        ({ at, currency }) => currency === "USD" && iso(at) >= from && iso(at) < day(10),
      );
      // PayPal searches 31 days at a time.
      const search = (first: number, last: number): Call => [
        "list_transactions",
        { start_date: `${day(first)}T00:00:00Z`, end_date: `${day(last)}T23:59:59Z`, page_size: 500 },
      ];
      const totalOf = (results: string[]) =>
        toolkit.sumOf(
          results
            .flatMap(toolkit.transactionsIn)
            .filter((row) => row.transaction_event_code.startsWith("T00"))
            .map((row) => row.transaction_amount)
            .filter(({ currency_code }) => currency_code === "USD"),
        );
      return {
        ask: `What were my sales in US dollars from ${from} through ${to}, before refunds and fees?`,
        expect: [],
        answer: [
          toValue(
            sales.reduce((sum, { minor }) => sum + minor, 0),
            "USD",
          ),
        ],
        paypilot: [["account_summary", { from, to }]],
        toolkit: [search(50, 31), search(30, 11), totalOf],
      };
    },
  },
  {
    id: "large-old-refund",
    account: busyShop,
    arrange(given) {
      const { id } = given.sale({ name: "Zelda Whitcombe", amount: "88.00", daysAgo: 70 });
      return {
        ask: "Zelda Whitcombe bought a teapot a couple of months ago and the lid has cracked. Refund her $30.",
        expect: [{ kind: "refund", to: id, amount: usd("30.00") }],
        paypilot: [["refund_payment", { customer: "Zelda Whitcombe", amount: "30" }]],
      };
    },
  },
];
