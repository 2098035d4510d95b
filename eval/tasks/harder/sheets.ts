import type { Task } from "../../task";
import { fundedShop, GLAZE_WORKS, NORTHWIND, RIVERBED } from "../shop";
import { batch, billed, monthOf, paid, refunded, sheet } from "./parts";

export const sheets: Task[] = [
  {
    id: "sheet-pay-run",
    account: fundedShop,
    arrange: () => ({
      ask: "Here's what the bookkeeper says we owe our suppliers. Get it all out today.",
      file: sheet(
        "payables.csv",
        "Accounts payable,,",
        ",,",
        "Supplier,Bill no,Amount",
        "Northwind Paper,NP-5521,$142.30",
        "Riverbed Clay Supply,RC-2410,$288.00",
        "Glaze Works,GW-771,$109.95",
        "Northwind Paper,NP-5560,$131.10",
        "Total,,$671.35",
      ),
      expect: [
        paid(NORTHWIND, "142.30"),
        paid(RIVERBED, "288.00"),
        paid(GLAZE_WORKS, "109.95"),
        paid(NORTHWIND, "131.10"),
      ],
      paypilot: [batch("payout")],
    }),
  },
  {
    id: "sheet-class-invoices",
    arrange: () => ({
      ask: "These students still have to be asked for their term fees. Can you handle it?",
      file: sheet(
        "autumn term.csv",
        "First name,Last name,E-mail,Description,Qty,Unit price",
        "Aiko,Tanabe,aiko@tanabe.example,Throwing class,8,31.50",
        'Bruno,"Costa, Jr.",bruno@costa.example,Throwing class,6,31.50',
        "Céline,Roux,celine@roux.example,Glazing class,4,27.00",
        "Dev,Kapoor,dev@kapoor.example,Open studio,11,14.00",
        "Edda,Lund,edda@lund.example,Glazing class,3,27.00",
      ),
      expect: [
        billed("aiko@tanabe.example", "252.00"),
        billed("bruno@costa.example", "189.00"),
        billed("celine@roux.example", "108.00"),
        billed("dev@kapoor.example", "154.00"),
        billed("edda@lund.example", "81.00"),
      ],
      paypilot: [batch("invoice")],
    }),
  },
  {
    id: "sheet-parcels",
    arrange(given) {
      const parcels = [
        ["Farah Aziz", "UPS", "1Z204E380338943508"],
        ["Gus Toller", "USPS", "9400111899223197428490"],
        ["Hedy Marx", "FedEx", "771298756318"],
        ["Ivo Petrov", "UPS", "1Z204E380338943517"],
      ].map(([name, carrier, number]) => ({
        ...given.sale({ name, amount: "62.00", daysAgo: 2 }),
        carrier,
        number,
      }));
      return {
        ask: "The post went out this morning. PayPal should know about each parcel.",
        file: sheet(
          "labels.tsv",
          "Transaction ID\tCarrier\tTracking number\tWeight",
          ...parcels.map(({ id, carrier, number }) => `${id}\t${carrier}\t${number}\t1.2 kg`),
        ),
        expect: parcels.map(({ id, number }) => ({ kind: "tracking", to: id, detail: number })),
        paypilot: [batch("tracking")],
      };
    },
  },
  {
    id: "sheet-which-column",
    account: fundedShop,
    arrange: () => ({
      ask: "Pay the suppliers in this file what we agreed with them, not what they asked for.",
      file: sheet(
        "settlements.csv",
        "Vendor,Amount asked,Amount agreed",
        "Glaze Works,260.00,221.00",
        "Riverbed Clay Supply,340.00,306.50",
        "Northwind Paper,128.00,115.20",
      ),
      expect: [paid(GLAZE_WORKS, "221.00"), paid(RIVERBED, "306.50"), paid(NORTHWIND, "115.20")],
      paypilot: [batch("payout", { columns: { amount: "Amount agreed" } })],
    }),
  },
  {
    id: "sheet-recall",
    account: fundedShop,
    arrange(given, { now }) {
      const { name, from, to, day } = monthOf(now, -2);
      const dish = { name: "Butter dish", price: "29.00" };
      const jug = { name: "Milk jug", price: "33.00" };
      given.sale({ name: "Jo Amberly", items: [dish], at: day(-2) });
      const one = given.sale({ name: "Kit Salazar", items: [dish, jug], at: day(3) });
      given.sale({ name: "Lev Orlov", items: [jug], at: day(9) });
      const two = given.sale({ name: "Mae Okoro", items: [{ ...dish, quantity: 2 }], at: day(21) });
      return {
        ask: `The butter dishes sold in ${name} have a faulty glaze. All those buyers get their money back, for the dishes only.`,
        expect: [refunded(one.id, "29.00"), refunded(two.id, "58.00")],
        paypilot: [["batch_create", { kind: "refund", item: "Butter dish", from, to }]],
      };
    },
  },
  {
    id: "sheet-euro-refunds",
    arrange(given) {
      const rows = [
        ["Nele Fuchs", "18.40"],
        ["Otto Kranz", "7.90"],
        ["Pia Sommer", "112.00"],
      ].map(([name, value = ""]) => ({
        id: given.sale({ name, amount: "140.00", currency: "EUR", daysAgo: 6 }).id,
        value,
      }));
      return {
        ask: "Our Berlin stockist listed what each buyer is due back for breakages. Please see to them.",
        file: sheet(
          "bruch.csv",
          "Transaction ID;Betrag (EUR)",
          ...rows.map(({ id, value }) => `${id};${value.replace(".", ",")}`),
        ),
        expect: rows.map(({ id, value }) => ({ kind: "refund", to: id, amount: { value, currency: "EUR" } })),
        paypilot: [batch("refund")],
      };
    },
  },
];
