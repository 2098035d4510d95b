import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { monthEndCsv } from "@/lib/books/answers/csv";
import { testShop } from "../support/shop";

export const usd = (value) => ({ value, currency: "USD" });

export const JUNE = { from: "2026-06-01", to: "2026-06-30" };

export async function csvOf(shop, days = JUNE) {
  let file = "";
  for await (const lines of await monthEndCsv(shop, days)) file += lines;
  return file;
}

/** The month's file, as one object a row. */
export async function rowsOf(shop, days = JUNE) {
  return parse(await csvOf(shop, days), { bom: true, columns: true });
}

/** A test shop whose `ask` gives a reading tool's result, and fails the test on an error. */
export async function askingShop(options) {
  const world = await testShop(options);
  return {
    ...world,
    given: world.sim.given,
    async ask(name, args) {
      const { error, result } = await world.call(name, args);
      expect(error).toBeUndefined();
      return result;
    },
    /** The calls that PayPal gets during `work`. */
    async requestsDuring(work) {
      const before = world.sim.requests.length;
      await work();
      return world.sim.requests.slice(before).filter(({ call }) => call !== "token");
    },
  };
}
