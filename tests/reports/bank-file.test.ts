import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { monthEnd } from "@/lib/books/answers/month-end";
import { bankFile, bankFileLength } from "@/lib/features/reports/bank-file";
import { DAY_MS } from "@/lib/shared/time";
import { askingShop, JUNE } from "../books/asking";
import { testServer } from "../support/server";

const policy = { vendors: [{ name: "Northwind Paper", email: "billing@northwind.example" }] };
const at = Date.parse("2026-06-03T12:00:00Z");

async function fileOf(shop, wanted = {}) {
  let file = "";
  const usual = { ...JUNE, format: "bank", currency: "USD", dateOrder: "ymd" };
  for await (const lines of await bankFile(shop, { ...usual, ...wanted })) file += lines;
  return file;
}

test("one currency, signed, with fees on their own lines and vendors by name", async () => {
  const { shop, given, advance } = await askingShop({ policy });
  const sale = given.sale({ name: "Zoë Müller", item: "Mug, blue", amount: "100", reference: "0042", at });
  const refund = given.refund(sale.id, { amount: "10", at: at + DAY_MS });
  given.sale({ currency: "EUR", at });
  given.invoicePaid(given.invoice({ at }).id, { offline: true });
  const payout = given.payout({ email: "Billing@northwind.example", amount: "40", at: at + 2 * DAY_MS });
  advance(DAY_MS);

  const [header, ...lines] = parse(await fileOf(shop));
  expect(header).toEqual(["Date", "Amount", "Payee", "Description", "Reference"]);
  const paid = payout.transactionId;
  expect(lines.filter(([, , , description]) => !description.startsWith("Hold"))).toEqual([
    ["2026-06-03", "100.00", "Zoë Müller", "Sale - 0042 - Mug, blue", sale.id],
    ["2026-06-03", "-3.98", "PayPal", "Fee - Sale - Zoë Müller", `${sale.id}-FEE`],
    ["2026-06-04", "-10.00", "Zoë Müller", "Refund - 0042", refund.id],
    ["2026-06-05", "-40.00", "Northwind Paper", "Money paid out", paid],
    ["2026-06-05", "-0.25", "PayPal", "Fee - Money paid out - Northwind Paper", `${paid}-FEE`],
  ]);
  const cents = (value) => Number(value.replace(".", ""));
  const [{ opening, closing }] = (await monthEnd(shop, JUNE)).currencies;
  expect(lines.reduce((sum, [, amount]) => sum + cents(amount), 0)).toBe(
    cents(closing.value) - cents(opening.value),
  );
  expect(new Set(lines.map((line) => line[4])).size).toBe(lines.length);

  expect(await fileOf(shop, { dateOrder: "dmy" })).toContain("\r\n03/06/2026,100.00,");
  expect(parse(await fileOf(shop, { format: "quickbooks", dateOrder: "mdy" })).slice(0, 2)).toEqual([
    ["Date", "Description", "Amount"],
    ["06/03/2026", `Zoë Müller - Sale - 0042 - Mug, blue (${sale.id})`, "100.00"],
  ]);
});

test("a reference is the same before and after PayPal reports it, and a name is never a formula", async () => {
  const { shop, given, advance } = await askingShop();
  given.invoicePaid(given.invoice({ name: "=1+1" }).id);
  const before = parse(await fileOf(shop));
  advance(DAY_MS);
  expect(before).toHaveLength(3);
  expect(before[1][2]).toBe("'=1+1");
  expect(parse(await fileOf(shop))).toEqual(before);
});

test("a long file comes in parts that fit an import, and that together are the whole", async () => {
  const { shop, given } = await askingShop();
  for (let n = 0; n < 520; n++)
    given.sale({ name: "名".repeat(130), item: "品".repeat(120), at: at + n * 60_000 });
  expect(await bankFileLength(shop, JUNE, "USD")).toBe(1040);
  const [whole, first, second] = await Promise.all([undefined, 1, 2].map((part) => fileOf(shop, { part })));
  expect(parse(first)).toHaveLength(1000);
  expect([...parse(first), ...parse(second).slice(1)]).toEqual(parse(whole));
  expect(Buffer.byteLength(await fileOf(shop, { format: "quickbooks", part: 1 }))).toBeLessThan(350_000);
  await expect(fileOf(shop, { part: 3 })).rejects.toThrow("The last part of this file is 2");
});

test("the route names the file, and says what is wrong with a request", async () => {
  const { api } = await testServer();
  const { headers, body } = await api("/api/month-end.csv?format=bank&currency=eur&date_order=dmy&part=1");
  expect(headers.get("content-disposition")).toMatch(/-bank-EUR-part-1\.csv"$/);
  expect((await api("/api/month-end/bank?currency=EUR")).body.lines).toBe(parse(body).length - 1);
  for (const [query, words] of [
    ["format=xero", "quickbooks"],
    ["format=bank&currency=dollars", "PayPal's currencies"],
    ["format=bank&date_order=us", "mdy"],
    ["currency=USD", "add format=bank"],
    ["format=bank&from=2026-02-01&to=2026-01-01", "before it starts"],
    ["format=bank&month=2026-01&from=2026-01-01", "either month"],
  ])
    expect((await api(`/api/month-end.csv?${query}`)).body.error.message).toContain(words);
});
