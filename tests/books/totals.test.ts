import fc from "fast-check";
import { expect, test } from "vitest";
import { monthEndCsv } from "@/lib/books/answers/csv";
import { monthEnd } from "@/lib/books/answers/month-end";
import { fillBooks } from "@/lib/books/sync";
import { askingShop } from "./asking";
import { added, byCurrency, dayIn, midnightOf, minorOf, shifted, ZONES } from "./sums";

// The expected figures come from the simulator's own ledger, by none of the books' code.

const MONTHS = ["2025-09", "2025-10", "2025-11", "2025-12", "2026-01", "2026-02", "2026-03", "2026-04"];

const event = fc.record({
  kind: fc.constantFrom(
    "sale",
    "sale",
    "sale",
    "refunded",
    "chargeback",
    "declined",
    "hold",
    "transfer",
    "conversion",
    "payout",
    "invoice",
    "cash",
  ),
  month: fc.constantFrom(...MONTHS),
  // Most fall within a second of the month's first midnight, there or in UTC.
  offset: fc.oneof(fc.integer({ min: -1, max: 1 }), fc.integer({ min: -2 * 86_400, max: 20 * 86_400 })),
  local: fc.boolean(),
  currency: fc.constantFrom("USD", "EUR", "JPY"),
  minor: fc.integer({ min: 100, max: 20_000 }),
});

const range = fc
  .tuple(fc.constantFrom(...MONTHS), fc.constantFrom(...MONTHS), fc.constantFrom(0, 0, -1, 1, 9))
  .map(([a, b, shift]) => {
    const [from, to] = [shifted(`${a}-01`, shift), shifted(`${b}-01`, -1)].sort();
    return { from, to };
  });

function happen(given, timeZone, { kind, month, offset, local, currency, minor }) {
  const at = midnightOf(`${month}-01`, local ? timeZone : "UTC") + 1000 * offset;
  const typed = (units) => (currency === "JPY" ? String(units) : (units / 100).toFixed(2));
  const sum = { amount: typed(minor), currency };
  const earlier = { ...sum, at: at - 3 * 86_400_000 };
  const acts = {
    sale: () => given.sale({ ...sum, at }),
    refunded: () => given.refund(given.sale(earlier).id, { at, amount: typed(Math.ceil(minor / 3)) }),
    chargeback: () => given.chargeback(given.sale(earlier).id, { at }),
    declined: () => given.paymentCleared(given.sale({ ...sum, pending: true }).id, { declined: true }),
    hold: () => given.hold({ ...sum, at }),
    transfer: () => given.transfer({ ...sum, at }),
    conversion: () => given.conversion({ from: sum, to: { amount: "7.77", currency: "GBP" }, at }),
    payout: () => given.payout({ amount: (minor / 100).toFixed(2), email: "vendor@example.com", at }),
    invoice: () => given.invoicePaid(given.invoice(earlier).id, { at }),
    cash: () => given.invoicePaid(given.invoice(earlier).id, { at, offline: true }),
  };
  acts[kind]();
  return { kind, currency, minor, at };
}

test("summaries, searches, month ends and their files equal the simulator's to the cent", async () => {
  const events = fc.array(event, { minLength: 15, maxLength: 30 });
  const ranges = fc.array(range, { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(
    fc.constantFrom(...ZONES),
    events,
    ranges,
    fc.boolean(),
    async (timeZone, events, ranges, filled) => {
      const { shop, sim, ask, given } = await askingShop({ timeZone });
      const happened = events.map((each) => happen(given, timeZone, each));
      if (filled) await fillBooks(shop);
      const ledger = sim.ledger().filter(({ status, code }) => status === "S" && code !== "T1300");
      const netOf = ({ minor, fee }) => minor + fee;

      for (const days of ranges) {
        const within = ({ at }) => dayIn(at, timeZone) >= days.from && dayIn(at, timeZone) <= days.to;
        const rows = ledger.filter(within);
        const sales = rows.filter(({ code }) => code === "T0006");
        const refunds = rows.filter(({ code }) => code === "T1107");

        const summary = await ask("account_summary", days);
        expect(byCurrency(summary.sales)).toEqual(added(sales, ({ minor }) => minor));
        expect(byCurrency(summary.refunds)).toEqual(added(refunds, ({ minor }) => -minor));
        expect(byCurrency(summary.fees)).toEqual(added([...sales, ...refunds], ({ fee }) => -fee));
        expect(byCurrency(summary.net)).toEqual(added([...sales, ...refunds], netOf));
        expect(byCurrency(summary.paid_out)).toEqual(
          added(rows, ({ code, minor }) => (code === "T0001" ? -minor : 0)),
        );
        expect(byCurrency(summary.chargebacks)).toEqual(
          added(rows, ({ code, minor }) => (code === "T1201" ? -minor : 0)),
        );
        expect(byCurrency(summary.balances)).toEqual(
          added(
            Object.entries(sim.state.balances).map(([currency, minor]) => ({ currency, minor })),
            ({ minor }) => minor,
          ),
        );
        for (const { from, to, sales: charted } of summary.series) {
          const own = sales.filter(({ at }) => dayIn(at, timeZone) >= from && dayIn(at, timeZone) <= to);
          expect(byCurrency(charted)).toEqual(added(own, ({ minor }) => minor));
        }
        expect(await ask("payment_search", days)).toMatchObject({
          count: sales.length,
          totals: summary.sales,
        });
        const cash = happened.filter((each) => each.kind === "cash" && within(each));
        expect(byCurrency((await ask("customer_list", days)).totals)).toEqual(
          added([...sales, ...cash], ({ minor }) => minor),
        );

        const statement = await monthEnd(shop, days);
        expect(statement.currencies.filter(({ unexplained }) => unexplained)).toEqual([]);
        expect(
          added(statement.currencies, ({ opening, closing }) => minorOf(closing) - minorOf(opening)),
        ).toEqual(added(rows, netOf));
        expect(byCurrency(statement.offline.totals)).toEqual(added(cash, ({ minor }) => minor));

        let file = "";
        for await (const lines of await monthEndCsv(shop, days)) file += lines;
        const cells = file
          .trim()
          .split("\r\n")
          .slice(1)
          .map((line) => line.split(","));
        expect(cells).toHaveLength(rows.length + cash.length);
        expect(
          added(
            cells.map((line) => ({ currency: line[4], value: line[8] })),
            minorOf,
          ),
        ).toEqual(added(rows, netOf));
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 14, endOnFailure: true });
});
