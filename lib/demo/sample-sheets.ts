import { and, desc, eq } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { selectEntries } from "../books/copy/ledger";
import { freshPayments } from "../books/fresh";
import type { BatchKind } from "../shared/batches";
import { csvLine, csvText } from "../shared/csv";
import { addDays, DAY_MS, dayOf } from "../shared/time";
import type { Shop } from "../shop";

// Each is as untidy as a real one, and has a row that the card must leave out.

const PAY_RUN = `Studio pay run,,,
,,,
Supplier,PayPal email,Amount,Bill no.
Northwind Paper,billing@northwind.example,$142.50,NW-2291
Riverbed Clay Supply,accounts@riverbedclay.example,$96.00,RC-518
Glaze Works,pay@glazeworks.example,$58.25,GW-77
Glaze Works,glazeworks-pay@mail.example,$120.00,GW-78
Ember Kiln Repair,hello@emberkiln.example,$75.00,EK-4
Total,,$491.75,
`;

const classFees = (due: string) => `Student;E-mail;Description;Fee;Due
Noemi Castell;noemi.castell@example.com;Wheel class, six weeks;180,00;${due}
Tobias Wren;tobias.wren@example.com;Wheel class, six weeks;180,00;${due}
Zoë Lindqvist;zoe.lindqvist@example.com;Glazing day;62,50;${due}
Amara Diallo;amara.diallo at example.com;Glazing day;62,50;${due}
`;

const TRACKING = ["1Z999AA10123456784", "1Z999AA10123456795", "9.40011E+21", "1Z999AA10123456806"];

export async function sampleSheet(shop: Shop, kind: BatchKind): Promise<{ name: string; text: string }> {
  if (kind === "payout") return { name: "pay-run.csv", text: PAY_RUN };
  if (kind === "invoice")
    return { name: "class-fees.csv", text: classFees(addDays(dayOf(shop.now(), shop.timeZone), 14)) };

  await freshPayments(shop, { from: shop.now() - 14 * DAY_MS, to: shop.now() });
  const { kind: entry, currency, status, at } = bookLedger;
  const sales = await shop.store.read((q) =>
    selectEntries(q, shop, and(eq(entry, "sale"), eq(currency, "USD"), eq(status, "completed")))
      .orderBy(desc(at))
      .limit(TRACKING.length),
  );
  const rows = sales.map(({ id, detail }, row) => [
    id,
    csvText(detail.name),
    ...(kind === "refund"
      ? [row === 2 ? "" : "6.00", "Postage was charged twice"]
      : [row === 2 ? "USPS" : "UPS", TRACKING[row] ?? ""]),
  ]);
  const headings = [
    "Transaction ID",
    "Name",
    ...(kind === "refund" ? ["Refund", "Reason"] : ["Carrier", "Tracking number"]),
  ];
  return {
    name: kind === "refund" ? "refunds.csv" : "parcels.csv",
    text: [headings, ...rows].map(csvLine).join(""),
  };
}
