import fc from "fast-check";
import { expect, test } from "vitest";
import { fromCapture, fromTransaction } from "@/lib/books/copy/entries";
import { merge } from "@/lib/books/copy/merge";

const dollars = (minor) => ({ minor, currency: "USD" });
const at = Date.parse("2026-06-01T12:00:00Z");
const party = { name: "Ana", email: "ana@example.com" };

const reported = (fields) =>
  fromTransaction({
    id: "A",
    eventCode: "T0006",
    status: "success",
    at,
    amount: dollars(1000),
    fee: dollars(-80),
    party,
    itemNames: [],
    ...fields,
  });

const read = (status, fee) =>
  fromCapture({ id: "A", status, amount: dollars(1000), fee, createdAt: at - 2000 }, { party, now: at });

test("a payment is one completed row, in whatever order and however often its news arrives", () => {
  const news = [
    read("PENDING"),
    read("COMPLETED", dollars(80)),
    reported({ status: "pending", fee: dollars(0) }),
    reported(),
  ];
  const arrivals = fc.array(fc.constantFrom(...news), { maxLength: 6 }).chain((extra) => {
    const all = [...extra, news[1]];
    return fc.shuffledSubarray(all, { minLength: all.length });
  });
  const property = fc.property(arrivals, (entries) => {
    expect(entries.reduce(merge, [])).toMatchObject([
      { status: "completed", counted: true, grossMinor: 1000, feeMinor: -80 },
    ]);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test("rows that share an id stay apart", () => {
  const hold = { eventCode: "T1110", amount: dollars(-1000) };
  const rows = [
    reported(),
    reported(hold),
    reported({ ...hold, at: at + 1000 }),
    reported({ eventCode: "T1111" }),
  ];
  expect([...rows, ...rows].reduce(merge, [])).toEqual(rows);
});

test("a payer under another name does not take on the address of the invoice that they paid", () => {
  const news = [read("COMPLETED"), reported({ party: { name: "Jane Bursar" } })];
  for (const order of [news, news.toReversed()]) {
    const [{ detail }] = order.reduce(merge, []);
    expect([detail.name, detail.email]).toEqual(["Jane Bursar", undefined]);
  }
});
