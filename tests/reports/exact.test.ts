import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { reportCsv } from "@/lib/features/reports/report-csv";
import { OFFERED } from "@/lib/shared/report";
import { totalsOf } from "@/lib/simulator/account/invoice-document";
import { askingShop } from "../books/asking";
import { added, byCurrency, dayIn, midnightOf, minorOf, shifted, ZONES } from "../books/sums";

// The expected figures come from the simulator's own records, by none of the books' code.

const DAY = 86_400_000;
const MONTHS = ["2025-10", "2025-11", "2025-12", "2026-01", "2026-02", "2026-03", "2026-04"];
const KINDS = "sale sale refunded halved chargeback declined payout invoice instalments check cancelled open";

const event = fc.record({
  kind: fc.constantFrom(...KINDS.split(" ")),
  month: fc.constantFrom(...MONTHS),
  offset: fc.oneof(fc.integer({ min: -1, max: 1 }), fc.integer({ min: -2 * 86_400, max: 20 * 86_400 })),
  currency: fc.constantFrom("USD", "EUR", "JPY"),
  name: fc.constantFrom("Ada Lee", "Bo Chen", "Cy Young"),
  lines: fc.array(
    fc.record({
      name: fc.constantFrom("Mug", "Lamp", "Rug"),
      quantity: fc.integer({ min: 1, max: 4 }),
      units: fc.integer({ min: 100, max: 3000 }),
      taxPercent: fc.constantFrom(undefined, "8.25", "20"),
    }),
    { minLength: 1, maxLength: 3 },
  ),
  extras: fc.boolean(),
});

const range = fc
  .tuple(fc.constantFrom(...MONTHS), fc.constantFrom(...MONTHS), fc.constantFrom(0, 0, -1, 9))
  .map(([a, b, shift]) => {
    const [from, to] = [shifted(`${a}-01`, shift), shifted(`${b}-01`, -1)].sort();
    return { from, to };
  });

function happen(given, timeZone, { kind, month, offset, currency, name, lines, extras }) {
  const at = midnightOf(`${month}-01`, timeZone) + 1000 * offset;
  const typed = (units) => (currency === "JPY" ? String(units) : (units / 100).toFixed(2));
  const items = lines.map(({ units, ...line }) => ({ ...line, price: typed(units) }));
  const goods = { name, currency, items, ...(extras && { discount: typed(37), shipping: typed(450) }) };
  const sale = (when) => given.sale({ ...goods, tax: extras ? typed(83) : undefined, ...when });
  const earlier = { at: at - 9 * DAY };
  const invoice = () => given.invoice({ ...goods, ...earlier }).id;
  const acts = {
    sale: () => sale({ at }),
    refunded: () => given.refund(sale(earlier).id, { at }),
    halved: () => given.refund(sale(earlier).id, { at, amount: typed(51) }),
    chargeback: () => given.chargeback(sale(earlier).id, { at }),
    declined: () => given.paymentCleared(sale({ pending: true }).id, { declined: true }),
    payout: () => given.payout({ amount: `${lines[0].quantity}.17`, email: `${name[0]}@pay.example`, at }),
    invoice: () => given.invoicePaid(invoice(), { at }),
    instalments() {
      const id = invoice();
      given.invoicePaid(id, { at: at - 4 * DAY, amount: typed(41), offline: extras });
      given.invoicePaid(id, { at });
    },
    check() {
      const id = invoice();
      given.invoicePaid(id, { at, offline: true });
      if (extras) given.invoiceRefunded(id, { at: at + 5 * DAY });
    },
    cancelled: () => given.invoiceCancelled(invoice(), { at }),
    open: invoice,
  };
  acts[kind]();
}

/** For each measure, every amount that belongs in it, with its day and whom it is with. */
function truthOf({ ledger, captures, invoices, payouts }, timeZone) {
  const rows = ledger
    .filter(({ status }) => status === "S")
    .map((row) => ({ ...row, day: dayIn(row.at, timeZone) }));
  const coded = (wanted) => rows.filter(({ code }) => code === wanted);
  const sales = coded("T0006").map((row) => ({
    ...row,
    who: captures[row.id].payer.name,
    tax: captures[row.id].tax ?? 0,
  }));
  const refunds = coded("T1107").map((row) => {
    const { payer, tax = 0, minor } = captures[row.relatedId];
    return { ...row, who: payer.name, minor: -row.minor, tax: Math.round((tax * -row.minor) / minor) };
  });
  const bills = Object.values(invoices).map((invoice) => ({
    ...invoice,
    who: invoice.document.primary_recipients[0].billing_info.business_name,
  }));
  const offline = (list) =>
    bills.flatMap((bill) =>
      bill[list]
        .filter(({ method }) => method !== "PAYPAL")
        .map((entry) => ({
          ...bill,
          ...entry,
          tax: Math.round((totalsOf(bill.document).tax * entry.minor) / bill.minor),
        })),
    );
  sales.push(...offline("payments"));
  refunds.push(...offline("refunds"));
  const payee = (id) => Object.values(payouts).find(({ transactionId }) => transactionId === id).email;
  return {
    sales,
    refunds,
    fees: rows.map((row) => ({
      ...row,
      who: (captures[row.id] ?? captures[row.relatedId])?.payer.name,
      minor: -row.fee - (row.code === "T0106" ? row.minor : 0),
    })),
    tax: [
      ...sales.map((row) => ({ ...row, minor: row.tax })),
      ...refunds.map((row) => ({ ...row, minor: -row.tax })),
    ],
    paid_out: coded("T0001").map((row) => ({ ...row, who: payee(row.id).toLowerCase(), minor: -row.minor })),
    owed: bills.flatMap((bill) => [
      { ...bill, day: dayIn(bill.at, timeZone) },
      ...bill.payments.map(({ day, minor }) => ({ ...bill, day, minor: -minor })),
      ...(bill.cancelledAt ? [{ ...bill, day: dayIn(bill.cancelledAt, timeZone), minor: -bill.minor }] : []),
    ]),
  };
}

/** The lines of each order, and of each invoice on the day that it was first paid. */
function linesSold({ orders, captures, invoices }, timeZone) {
  const paid = Object.values(orders).filter(
    ({ captureIds }) => captures[captureIds[0]].status !== "DECLINED",
  );
  return [
    ...paid.flatMap(({ items, at }) => items.map((item) => ({ ...item, day: dayIn(at, timeZone) }))),
    ...Object.values(invoices).flatMap(({ document, payments: [first] }) =>
      first ? document.items.map((item) => ({ ...item, day: first.day })) : [],
    ),
  ];
}

const KEYS = {
  day: ({ day }) => day,
  week: ({ day }) => shifted(day, -((new Date(day).getUTCDay() + 6) % 7)),
  month: ({ day }) => day.slice(0, 7),
  quarter: ({ day }) => `${day.slice(0, 4)}-Q${Math.floor(new Date(day).getUTCMonth() / 3) + 1}`,
  year: ({ day }) => day.slice(0, 4),
  customer: ({ who }) => who ?? "(no customer)",
  vendor: ({ who }) => who,
};

const sum = (rows) => added(rows, ({ minor }) => minor);
const sumOfAmounts = (amounts) => added(amounts, minorOf);

test("every report equals the simulator's records to the cent, and its groups add up to its total", async () => {
  const events = fc.array(event, { minLength: 15, maxLength: 25 });
  const compare = fc.constantFrom("previous", "last_year");
  const cases = [fc.constantFrom(...ZONES), events, range, compare, fc.boolean()];
  const property = fc.asyncProperty(...cases, async (timeZone, events, days, compare, filled) => {
    const { shop, sim, ask, given } = await askingShop({ timeZone });
    for (const each of events) happen(given, timeZone, each);
    const { name } = given.sale({ name: "Ada Lee" }).payer;
    if (filled) await fillBooks(shop);
    const truth = truthOf(sim.state, timeZone);
    const within = (of, { from, to }) =>
      truth[of].filter(({ day }) => (of === "owed" || day >= from) && day <= to);

    for (const [of, groupings] of Object.entries(OFFERED)) {
      const wanted = within(of, days);
      for (const by of groupings) {
        const what = `${of} by ${by}`;
        const { rows, totals, comparison } = await ask("report", { of, by, compare, ...days });
        expect(byCurrency(totals), what).toEqual(sum(wanted));
        expect(sumOfAmounts(rows.flatMap(({ amounts }) => amounts)), what).toEqual(sum(wanted));
        expect(byCurrency(comparison.totals), what).toEqual(sum(within(of, comparison)));
        expect(sumOfAmounts(rows.flatMap(({ compared }) => compared)), what).toEqual(
          byCurrency(comparison.totals),
        );
        for (const { key, amounts } of KEYS[by] ? rows : [])
          expect(byCurrency(amounts), `${what}: ${key}`).toEqual(
            sum(wanted.filter((row) => KEYS[by](row) === key)),
          );
      }
      let file = "";
      for await (const lines of (await reportCsv(shop, { of, ...days })).lines) file += lines;
      const cells = parse(file, { bom: true, columns: true }).flatMap((row) =>
        Object.entries(row).flatMap(([heading, value]) =>
          /[A-Z]{3}$/.test(heading) ? { currency: heading.slice(-3), value } : [],
        ),
      );
      expect(sumOfAmounts(cells), `${of} as CSV`).toEqual(sum(wanted));
    }

    const lamps = linesSold(sim.state, timeZone).filter(
      ({ name, day }) => name === "Lamp" && day >= days.from && day <= days.to,
    );
    expect((await ask("report", { of: "sales", item: "lamps", ...days })).quantity).toBe(
      lamps.reduce((all, { quantity }) => all + Number(quantity), 0),
    );
    const ada = await ask("report", { of: "sales", customer: name, ...days });
    expect(byCurrency(ada.totals)).toEqual(sum(within("sales", days).filter(({ who }) => who === name)));
  });
  await fc.assert(property, { seed: 16, numRuns: 10, endOnFailure: true });
});
