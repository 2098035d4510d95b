import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { getTableName, is, Table } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import * as schema from "@/db/schema";
import { openSqlite } from "@/db/sqlite";
import { fillBooks } from "@/lib/books/sync";
import { DAY_MS } from "@/lib/shared/time";
import { scratchFolder } from "../support/store";
import { askingShop, rowsOf, usd } from "./asking";

// Release 0.1.0 wrote this database, from the simulated account beside it. Neither ever changes.
const fixture = (name) => gunzipSync(readFileSync(`tests/books/releases/0.1.0.${name}.gz`));

/** The release's books, a month later, when PayPal has let their oldest rows go. */
async function upgraded(options = {}) {
  const file = join(scratchFolder(), "paypilot.db");
  writeFileSync(file, fixture("sqlite"));
  const released = openSqlite(file);
  onTestFinished(() => released.close());
  const world = await askingShop({ simulator: { state: JSON.parse(fixture("account.json")) }, ...options });
  // Copied, so that the same rows are upgraded on PostgreSQL too.
  for (const table of Object.values(schema)) {
    if (!is(table, Table) || !getTableName(table).startsWith("book_")) continue;
    const rows = await released.read((q) => q.select().from(table));
    if (rows.length > 0) await world.shop.store.tx((q) => q.insert(table).values(rows));
  }
  world.advance(30 * DAY_MS);
  return world;
}

const EVERYONE = [
  "Ada Lee",
  "Cedar Roofing LLC",
  "Dune Studio",
  "Eve Marsh",
  "Harbor Hotel",
  "Ola Berg",
  "Per Dahl",
];
const names = async (ask) => (await ask("customer_list", { sort: "name" })).customers.map(({ name }) => name);

test.each([false, true])("stored rows get the mended meaning (in the background: %s)", async (filled) => {
  const { shop, ask, call } = await upgraded();
  if (filled) await fillBooks(shop);

  expect(await names(ask)).toEqual(EVERYONE);
  expect((await ask("payment_search", { customer: "Noor Haddad" })).totals).toEqual([usd("22.00")]);
  expect((await ask("payment_search")).totals).toEqual([usd("126.00")]);
  expect((await ask("invoice_list", { status: "unpaid" })).totals).toEqual([usd("1306.00")]);
  expect((await ask("invoice_list", { customer: "Ivy Chen" })).count).toBe(1);
  expect((await call("payment_charge", { customer: "Eve", amount: "5" })).action.counterparty).toBe(
    "Eve Marsh",
  );
  expect((await rowsOf(shop)).at(-1)).toMatchObject({
    Type: "Offline refund",
    Id: expect.stringMatching(/^EXTR-/),
  });

  const byItem = await ask("report", { of: "sales", by: "item", from: "2023-01-01" });
  expect(byItem.rows[0]).toMatchObject({ key: "Goods", quantity: expect.any(Number) });
  // Reporting names no item for two card sales. In the background their orders are read, which do.
  expect(byItem.without_item_data).toEqual([usd(filled ? "36.00" : "80.00")]);

  // PayPal can no longer give these.
  const longAgo = { from: "2023-06-01", to: "2023-06-30" };
  expect(await rowsOf(shop, longAgo)).toMatchObject([
    { Type: "Sale", Name: "Ola Berg", Gross: "11.00" },
    { Type: "Sale", Name: "Per Dahl", Gross: "12.00" },
    { Type: "Sale", Name: "", Gross: "13.00" },
    { Type: "Transfer", Gross: "-14.00" },
  ]);
  expect((await ask("account_summary", longAgo)).sales).toEqual([usd("36.00")]);
  expect((await ask("payment_search", { customer: "Ola" })).totals).toEqual([usd("11.00")]);
});

test("an upgrade that is cut short goes on from where it stopped", async () => {
  const { shop, ask } = await upgraded();
  let left = 4;
  const tx = (work) => (left-- > 0 ? shop.store.tx(work) : Promise.reject(new Error("killed")));
  await expect(fillBooks({ ...shop, store: { ...shop.store, tx } })).rejects.toThrow("killed");
  expect(await names(ask)).toEqual(EVERYONE);
  expect((await ask("payment_search")).totals).toEqual([usd("126.00")]);
});
