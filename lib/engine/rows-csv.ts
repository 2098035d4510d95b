import { csvHeader, csvLine, csvText } from "../shared/csv";
import type { Shop } from "../shop";
import { allRowsOf, loadRequest } from "./request";
import { toBatchRow } from "./view";

const HEADINGS = [
  "Row",
  "Status",
  "Counterparty",
  "Amount",
  "Currency",
  "Details",
  "Result",
  "Error",
  "PayPal id",
];

/** Every row with what became of it. */
export async function rowsCsv(shop: Shop, id: string): Promise<string> {
  const rows = await shop.store.read(async (q) => {
    const request = await loadRequest(q, shop, id);
    return (await allRowsOf(q, request)).map((row) => toBatchRow(shop, request, row));
  });
  const lines = rows.map(({ row, status, counterparty, amount, lines, outcome, error, paypal_id }) =>
    csvLine([
      String(row),
      status,
      csvText(counterparty),
      amount?.value ?? "",
      csvText(amount?.currency),
      csvText(lines.map(({ label, value }) => `${label}: ${value}`).join(" | ")),
      csvText(error?.message ?? outcome),
      error?.code ?? "",
      csvText(paypal_id),
    ]),
  );
  return csvHeader(HEADINGS) + lines.join("");
}
