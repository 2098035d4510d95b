import { expect, test } from "vitest";
import { cancel } from "@/lib/engine/cancel";
import { dismissFailure } from "@/lib/features/attention/from-actions";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { runTool } from "@/lib/tools/run-tool";
import { AGENT, APPROVER, OWNER, testShop } from "../support/shop";

const POLICY = {
  payout: { max_per_24h: { USD: "9000.00" } },
  vendors: [{ name: "Northwind", email: "billing@northwind.example" }],
};

async function attending(options = { policy: POLICY }) {
  const world = await testShop(options);
  world.sim.given.deposit({ amount: "5000" });
  const list = async () => (await world.call("attention_list")).result;
  const pay = (amount, more) => world.call("payout_send", { vendor: "Northwind", amount, ...more });
  const fail = async (amount, more) => {
    world.sim.faults.add({ on: "payout.create", kind: "status", status: 422, issue: "INSUFFICIENT_FUNDS" });
    return world.confirm(await pay(amount, more));
  };
  const of = async (kind) => (await list()).items.filter((item) => item.kind === kind);
  return { ...world, list, pay, fail, of };
}

test("each kind is listed, the most pressing first, with the address of its fix", async () => {
  const { shop, sim, list, pay, fail, confirm } = await attending();
  expect(await list()).toMatchObject({ count: 0, items: [], unavailable: [] });

  const invoice = sim.given.invoice({ name: "Acme Corp", amount: "80", daysAgo: 40, dueInDays: 30 });
  const hold = sim.given.hold({ name: "Priya Rao", amount: "60" });
  const dispute = sim.given.dispute(sim.given.sale({ name: "Ada Byrne", amount: "68", daysAgo: 5 }).id);
  sim.advance(2 * MINUTE_MS);
  const failed = await fail("20");
  sim.faults.add({ on: "payout.create", kind: "lose_reply" });
  const unknown = await confirm(await pay("21"));
  const { action: waiting } = await pay("22");
  await cancel(shop, OWNER, (await pay("23")).action.action_id);

  const { count, items } = await list();
  expect(count).toBe(6);
  expect(items.map(({ kind, url }) => [kind, url.replace(shop.url, "")])).toEqual([
    ["unknown", `/approvals/${unknown.action_id}`],
    ["approval", `/approvals/${waiting.action_id}`],
    ["failed", `/approvals/${failed.action_id}`],
    ["dispute", `/payments?kind=dispute&payment=${dispute.id}`],
    ["overdue", `/invoices?status=overdue&invoice=${invoice.id}`],
    ["hold", `/payments?kind=hold&payment=${hold.id}`],
  ]);
  expect(items[2].summary).toContain(`Pay $20.00 to Northwind: Failed: ${failed.error.message.slice(0, -1)}`);
  expect(items[3].summary).toMatch(/^Ada Byrne, \$68\.00: Dispute needs your answer, by \d\d:\d\d on Ju/);
  expect(items[4].summary).toMatch(/^Acme Corp, \$80\.00: Invoice \S+ is 10 days overdue$/);
});

test("a failure stays until the same payment goes, and a card that only waits does not end it", async () => {
  const { pay, fail, of, confirm, advance } = await attending();
  const failed = await fail("20", { deal: "PO-1" });
  await confirm(await pay("30"));
  await confirm(await pay("20", { deal: "PO-2" }), ["possible_duplicate"]);
  await pay("20", { deal: "PO-1" });
  advance(2 * DAY_MS);
  expect(await of("failed")).toMatchObject([{ id: failed.action_id }]);

  await confirm(await pay("20", { deal: "PO-1" }));
  expect(await of("failed")).toEqual([]);
});

test("a payment that fails twice is listed once, and for 30 days", async () => {
  const { fail, of, advance } = await attending();
  await fail("20");
  const second = await fail("20");
  advance(29 * DAY_MS);
  expect(await of("failed")).toMatchObject([{ id: second.action_id }]);
  advance(DAY_MS + HOUR_MS);
  expect(await of("failed")).toEqual([]);
});

test("an approver dismisses a failure, and nothing else", async () => {
  const { shop, pay, fail, of } = await attending();
  const [{ action_id }, { action: waiting }] = [await fail("20"), await pay("21")];
  expect(() => dismissFailure(shop, AGENT, action_id)).toThrow(
    expect.objectContaining({ code: "forbidden" }),
  );
  await expect(dismissFailure(shop, APPROVER, waiting.action_id)).rejects.toMatchObject({
    code: "already_decided",
  });
  await dismissFailure(shop, APPROVER, action_id);
  await dismissFailure(shop, APPROVER, action_id);
  expect(await of("failed")).toEqual([]);
});

test("a batch that partly went says how many rows did not, and one that was dropped is no failure", async () => {
  const { shop, sim, call, confirm, work, of } = await attending();
  for (const name of ["Ada", "Bo", "Cy"])
    sim.given.invoice({ name, email: `${name}@example.com`, amount: "80", daysAgo: 40, dueInDays: 30 });
  await cancel(shop, OWNER, (await call("invoice_remind", { overdue: true })).action.action_id);
  sim.faults.add({ on: "invoice.remind", kind: "status", status: 422 });
  const chase = await confirm(await call("invoice_remind", { overdue: true }));
  expect(await of("failed")).toEqual([]);
  await work();
  expect(await of("failed")).toMatchObject([{ id: chase.action_id, note: "1 of its 3 rows did not go" }]);
});

test("with PayPal down, what cannot be read is named, and the rest is listed", async () => {
  const { sim, list, pay } = await attending();
  await pay("20");
  sim.advance(2 * MINUTE_MS);
  sim.faults.add({ on: "read", kind: "status", status: 503, times: Infinity });
  const { count, unavailable } = await list();
  expect(count).toBe(1);
  expect(unavailable.map(({ kind }) => kind)).toEqual(["dispute", "overdue", "hold"]);
});

test("a long list is counted whole, and a model reads a few of each kind", async () => {
  const { shop, sim, pay } = await attending();
  for (let n = 0; n < 60; n++)
    sim.given.invoice({ name: `${"Long name ".repeat(20)}${n}`, amount: "10", daysAgo: 40, dueInDays: 30 });
  await pay("20");
  const { call, forModel } = await runTool(shop, { caller: OWNER, channel: "mcp" }, "attention_list", {});
  expect(call.result.count).toBe(61);
  expect(call.result.groups[1]).toMatchObject({ count: 60, totals: [{ value: "600.00" }] });
  expect(JSON.stringify(forModel)).toContain('"counts":{"approval":1,"overdue":60}');
  expect(JSON.stringify(forModel).length).toBeLessThan(4000);
});
