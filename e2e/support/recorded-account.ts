import { createSimulator } from "@/lib/simulator";
import { recordedReplies } from "../../tests/support/recordings";

/** PayPal keeps three years, so the recorded February is played as last year's. */
export const YEAR = new Date().getUTCFullYear() - 1;

const time = (row) => new Date(row.transaction_info.transaction_initiation_date).getTime();

/** A PayPal whose transactions and invoices are the recorded ones. The simulator gives tokens and empty lists. */
export function recordedAccount() {
  const moved = JSON.stringify(recordedReplies())
    .replaceAll('"2022-', `"${YEAR}-`)
    .replaceAll('"2026-11-07', `"${YEAR}-02-25`);
  const replies = JSON.parse(moved).filter(({ status }) => status === 200);
  const bodyOf = (name) => replies.find(({ from }) => from.includes(name)).body;

  // One recording has every row and its balance, and the other has the payers of the same sales.
  const detailed = bodyOf("Transactions With Detailed Request").transaction_details;
  const cardShop = bodyOf("Transactions With Minimal Request").transaction_details.map((row) => ({
    ...detailed.find((each) => each.transaction_info.transaction_id === row.transaction_info.transaction_id),
    ...row,
  }));
  const converted = bodyOf("transactions_page").transaction_details;
  const rows = [...cardShop, ...converted];
  const whole = [
    "Sent Invoice",
    "Partially Paid Invoice",
    "- Refunded Invoice",
    "- Draft Invoice",
    "invoice_paid",
  ].map(bodyOf);
  const invoices = [...bodyOf("Search Invoice By Status").items, ...whole];

  /** From the rows' own ending balances. The second account's dollars are converted as they come. */
  function balancesAt(at) {
    const crowns = converted.filter((row) => row.transaction_info.transaction_amount.currency_code === "CZK");
    return [cardShop, crowns].map((all) => {
      const { ending_balance: first, transaction_amount: amount, fee_amount: fee } = all[0].transaction_info;
      const opening = { ...first, value: (first.value - amount.value - (fee?.value ?? 0)).toFixed(2) };
      return {
        total_balance: all.findLast((row) => time(row) <= at)?.transaction_info.ending_balance ?? opening,
      };
    });
  }

  function play({ pathname, searchParams }: URL) {
    const now = new Date().toISOString();
    const id = pathname.split("/").at(-1);
    if (id === "transactions") {
      const [from, to] = ["start_date", "end_date"].map((name) => Date.parse(searchParams.get(name)));
      const found = rows.filter((row) => time(row) >= from && time(row) <= to);
      return { transaction_details: found, total_pages: 1, last_refreshed_datetime: now };
    }
    if (id === "balances") {
      const as_of_time = searchParams.get("as_of_time") ?? now;
      return { balances: balancesAt(Date.parse(as_of_time)), as_of_time };
    }
    if (id === "invoices") return { items: invoices, total_items: invoices.length, total_pages: 1 };
    if (pathname.includes("/invoices/")) return invoices.find((invoice) => invoice.id === id);
    // These sales' captures were not recorded, so each is made from its row.
    const sale = rows.find((row) => row.transaction_info.transaction_id === id)?.transaction_info;
    if (!sale || !pathname.includes("/captures/")) return undefined;
    const refunded = rows.some(
      ({ transaction_info: row }) => row.transaction_event_code === "T1107" && row.paypal_reference_id === id,
    );
    const status = refunded ? "PARTIALLY_REFUNDED" : "COMPLETED";
    return { id, status, amount: sale.transaction_amount, create_time: sale.transaction_initiation_date };
  }

  const sim = createSimulator();
  const fetch = async (request: Request) => {
    const body = request.method === "GET" && play(new URL(request.url));
    return body ? Response.json(body) : sim.fetch(request);
  };
  return { ...sim, fetch };
}
