import { expect, test } from "vitest";
import { listInvoices } from "@/lib/books/answers/invoices";
import { overview } from "@/lib/books/answers/overview";
import { listPayments } from "@/lib/books/answers/payments";
import { orLastCopy } from "@/lib/books/last-copy";
import { HOUR_MS, iso } from "@/lib/shared/time";
import { START } from "../support/shop";
import { askingShop, JUNE } from "./asking";

const PAGE = { page: 1, size: 50, limit: 50 };
const OUTAGE = { on: "any", kind: "status", status: 503, times: Infinity };
const invoices = (shop) => listInvoices(shop, {}, PAGE);

async function readAnHourAgo() {
  const world = await askingShop();
  world.given.invoice();
  world.given.sale();
  await overview(world.shop, {});
  world.advance(HOUR_MS);
  return world;
}

test("in an outage a page gets the last copy with its age, and a tool gets the error", async () => {
  const { shop, sim, call } = await readAnHourAgo();
  sim.faults.add(OUTAGE);
  const last_copy = { as_of: iso(START), error: { code: "paypal_unavailable" } };
  expect(await orLastCopy(shop, invoices)).toMatchObject({ count: 1, as_of: iso(START), last_copy });
  expect(await orLastCopy(shop, (patient) => overview(patient, {}))).toMatchObject({
    balance: { balances: [{ currency: "USD" }] },
    receivables: { as_of: iso(START) },
    last_copy,
  });
  expect((await call("invoice_list")).error.code).toBe("paypal_unavailable");

  sim.faults.clear();
  expect(await orLastCopy(shop, invoices)).toMatchObject({ as_of: iso(shop.now()), last_copy: undefined });
});

test("a slow reading goes on behind the last copy", async () => {
  const { shop, sim, given } = await readAnHourAgo();
  given.invoice();
  sim.faults.add({ on: "any", kind: "pause" });
  expect(await orLastCopy(shop, invoices)).toMatchObject({ count: 1, last_copy: { error: undefined } });
  sim.faults.release();
  expect((await invoices(shop)).count).toBe(2);
});

test("what was never read is an error, and never an empty list", async () => {
  const { shop, sim } = await askingShop();
  const payments = (days) => orLastCopy(shop, (patient) => listPayments(patient, days, PAGE));
  await payments(JUNE);
  sim.faults.add(OUTAGE);
  await expect(payments({ from: "2025-01-01" })).rejects.toMatchObject({ code: "paypal_unavailable" });
  await expect(
    orLastCopy(shop, (patient) => listPayments(patient, { kind: "subscription" }, PAGE)),
  ).rejects.toMatchObject({ code: "paypal_unavailable" });
});
