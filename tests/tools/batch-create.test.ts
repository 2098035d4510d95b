import { describe, expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { redrawBatch } from "@/lib/engine/redraw-batch";
import { loadRequest } from "@/lib/engine/request";
import { deleteUnusedFiles, loadFile, saveFile } from "@/lib/features/batches/files";
import { savePolicy } from "@/lib/policy/source";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { OWNER, testShop } from "../support/shop";

const vendors = ["Ana Silva", "Ben Okoro", "Cleo Marsh"].map((name) => ({
  name,
  email: `${name.split(" ")[0].toLowerCase()}@vendor.example`,
}));

async function shopWithLists(policy = {}) {
  const rig = await testShop({ policy: { vendors, ...policy } });
  rig.sim.given.sale({ name: "Ada Obi", amount: "9000.00" });
  const upload = async (text) => (await saveFile(rig.shop, "list.csv", Buffer.from(text))).file_id;
  return {
    ...rig,
    upload,
    ask: async (kind, text, more, origin) =>
      rig.call("batch_create", { kind, file: await upload(text), ...more }, origin),
    async run(call) {
      await rig.confirm(call, codesOn(call));
      await rig.work();
      await rig.work(MINUTE_MS);
      return rig.reload(call);
    },
    /** Each row as "number who amount ending". */
    table: async (call) =>
      (await rig.rows(call)).map(({ row, counterparty, amount, status, error }) =>
        [row, counterparty, amount?.value, error?.code ?? status].filter(Boolean).join(" "),
      ),
    moved: () =>
      rig.sim
        .movements()
        .map(({ email, value }) => `${email} ${value}`)
        .sort(),
  };
}

const codesOn = (call) =>
  (call.action ?? expect.fail(JSON.stringify(call.error))).warnings.map(({ code }) => code);

describe("a pay run", () => {
  const RUN = `Name,Email,Amount
Ana Silva,ana@vendor.example,100
Ben Okoro,ben@elsewhere.example,200
Dee Novak,dee@vendor.example,300
Cleo Marsh,,lots
Cleo Marsh,,40.50`;

  test("leaves out a changed address, a stranger and a bad amount, and pays the rest once", async () => {
    const { ask, run, table, moved, sim } = await shopWithLists();
    const call = await ask("payout", RUN);
    expect(call.action.batch).toMatchObject({
      count: 2,
      left_out: 3,
      totals: [{ value: "140.50", currency: "USD" }],
    });
    expect(await table(call)).toEqual([
      "2 Ana Silva 100.00 pending",
      "3 Ben Okoro 200.00 payee_mismatch",
      "4 Dee Novak 300.00 unknown_vendor",
      "5 Cleo Marsh invalid_amount",
      "6 Cleo Marsh 40.50 pending",
    ]);
    expect(sim.movements()).toEqual([]);

    expect((await run(call)).status).toBe("succeeded");
    expect((await ask("payout", RUN)).error.code).toBe("nothing_to_do");
    expect(moved()).toEqual(["ana@vendor.example 100.00", "cleo@vendor.example 40.50"]);
  });

  test("a vendor who is added joins the redrawn card, and is then known to have been paid", async () => {
    const { ask, run, shop, moved } = await shopWithLists();
    const list = "Name,Email,Amount\nAna Silva,,100\nDee Novak,dee@vendor.example,300\nEli Roth,,5";
    const first = await ask("payout", list);
    const added = [
      { name: "Dee Novak", email: "dee@vendor.example" },
      { name: "Eli Roth", email: "eli@vendor.example" },
    ];
    await savePolicy(shop, OWNER, { version: 1, vendors: [...vendors, ...added] });
    const request = await shop.store.read((q) => loadRequest(q, shop, first.action.action_id));
    await run(await redrawBatch(shop, OWNER, request));

    expect((await ask("payout", list)).error.code).toBe("nothing_to_do");
    expect(moved()).toEqual([
      "ana@vendor.example 100.00",
      "dee@vendor.example 300.00",
      "eli@vendor.example 5.00",
    ]);
  });

  test("PayPal's own file has no header, and its reference is no deal", async () => {
    const { ask, run, table } = await shopWithLists();
    const file = (reference) =>
      `ana@vendor.example,100.50,USD,${reference},Thanks,PayPal\nben@vendor.example,7,USD`;
    const call = await ask("payout", file("ID001"));
    expect(await table(call)).toEqual(["1 Ana Silva 100.50 pending", "2 Ben Okoro 7.00 pending"]);
    await run(call);
    expect((await ask("payout", file("ID002"))).error.code).toBe("nothing_to_do");
  });

  test("a period has one spelling, and a worded reference is no deal", async () => {
    const { ask, run, work } = await shopWithLists();
    const list = "Vendor,Amount,Reference\nAna Silva,100,Rent";
    await run(await ask("payout", list, { period: "2026-06" }));
    await work(40 * DAY_MS);
    expect((await ask("payout", list, { period: "2026/6" })).error.code).toBe("nothing_to_do");
    expect((await ask("payout", list, { period: "June" })).error.message).toMatch(/Write it like 2026-12/);
    expect((await ask("payout", list, { period: "2026-07" })).status).toBe("pending");
  });

  test("a total that disagrees must be acknowledged, and one that agrees is no row", async () => {
    const { ask, confirm } = await shopWithLists();
    const wrong = await ask("payout", "Vendor,Amount\nAna Silva,100\nBen Okoro,20\nTotal,130");
    expect(wrong.action.warnings).toMatchObject([
      { code: "total_mismatch", message: expect.stringMatching(/\$130.00.*\$120.00/) },
    ]);
    await expect(confirm(wrong)).rejects.toMatchObject({ code: "needs_acknowledgement" });
    expect(codesOn(await ask("payout", "Vendor,Amount\nAna Silva,1\nBen Okoro,2\nTotal,3"))).toEqual([]);
  });

  test("two columns that could be the amount are asked about", async () => {
    const { ask, table } = await shopWithLists();
    const list = "Vendor,Amount,Total\nAna Silva,100,120";
    expect((await ask("payout", list)).error.message).toMatch(
      /"amount" could be any of the columns "Amount", "Total"/,
    );
    expect(await table(await ask("payout", list, { columns: { amount: "total" } }))).toEqual([
      "2 Ana Silva 120.00 pending",
    ]);
    expect((await ask("payout", list, { columns: { amount: "Net" } })).error.message).toMatch(
      /no column "Net"/,
    );
    expect((await ask("payout", list, { columns: { Total: "amount" } })).error.message).toMatch(
      /from argument to heading/,
    );
  });

  test("rows are the single tool's arguments, and a bad one is left out alone", async () => {
    const { call, table } = await shopWithLists();
    const rows = [
      { vendor: "Ana", amount: 10 },
      { vendor: "Ben", amout: 10 },
      { vendor: "Cleo", amount: "5", repeat: true },
      { vendor: "Cleo", amount: "5", currency: "GBP" },
    ];
    const made = await call("batch_create", { kind: "payout", rows, currency: "EUR" });
    expect(await table(made)).toEqual([
      "1 Ana Silva 10.00 pending",
      "2 Ben invalid_arguments",
      "3 Cleo 5.00 invalid_arguments",
      "4 Cleo Marsh 5.00 pending",
    ]);
    expect(made.action.batch.totals.map(({ currency }) => currency)).toEqual(["EUR", "GBP"]);
  });
});

test("a PayPal that takes ten payouts a second, and is slow to pay, fails no row and gets under three a row", async () => {
  const payees = Array.from({ length: 120 }, (_, n) => ({
    name: `Payee ${n}`,
    email: `p${n}@vendor.example`,
  }));
  let [allowed, all] = [Number.POSITIVE_INFINITY, 0];
  const { sim, shop, call, confirm, reload, work } = await testShop({
    policy: { vendors: payees },
    simulator: { payoutDelayMs: 40 * SECOND_MS },
    async intercept(request, pass) {
      all += 1;
      const limited = request.method === "POST" && --allowed < 0;
      return limited ? Response.json({ name: "RATE_LIMIT_REACHED" }, { status: 429 }) : pass(request);
    },
  });
  sim.given.deposit({ amount: "9000" });
  await fillBooks(shop);
  const made = await call("batch_create", {
    kind: "payout",
    rows: payees.map(({ name }) => ({ vendor: name, amount: "5" })),
  });
  await confirm(made);
  all = 0;
  for (let second = 0; second < 120 && (await reload(made)).status !== "succeeded"; second++) {
    allowed = 10;
    await work(SECOND_MS);
  }
  allowed = Number.POSITIVE_INFINITY;
  expect((await reload(made)).batch.progress).toEqual({ succeeded: 120 });
  expect((await call("payment_search", { kind: "sent" })).result.count).toBe(120);
  expect(sim.movements()).toHaveLength(120);
  expect(all).toBeLessThan(3 * 120);
});

/** How many requests PayPal gets while a card is drawn, once the books are read. */
async function readsFor({ sim, work, call }, ask) {
  await work(4 * HOUR_MS);
  await call("customer_list");
  const before = sim.requests.length;
  return [await ask(), sim.requests.length - before];
}

describe("invoices", () => {
  const members = (count) =>
    `First name,Last name,E-mail,Qty,Price,VAT,Due\n${Array.from({ length: count }, (_, n) => `Member,No${n},m${n}@club.example,2,15,10%,31/07/2026`).join("\n")}`;

  test("are sent with numbers in a row, after a few reads in all", async () => {
    const rig = await shopWithLists();
    const [call, reads] = await readsFor(rig, () =>
      rig.ask("invoice", `${members(20)}\nNo,Address,,1,1,,\nLast,One,last@club.example,1,5,,`),
    );
    expect(call.action).toMatchObject({
      summary: "Send invoices for $665.00 to 21 customers",
      batch: { left_out: 1 },
    });
    expect(reads).toBeLessThan(12);

    expect((await rig.run(call)).status).toBe("succeeded");
    const pages = [1, 2, 3].map((page) => rig.call("invoice_list", { status: "unpaid", page }));
    const invoices = (await Promise.all(pages)).flatMap(({ result }) => result.invoices);
    expect(invoices.map(({ number }) => Number(number)).sort((a, b) => a - b)).toEqual(
      Array.from({ length: 21 }, (_, n) => n + 1),
    );
    expect(invoices.find(({ customer }) => customer === "Member No3")).toMatchObject({
      due_date: "2026-07-31",
      total: { value: "33.00" },
    });
    expect((await rig.ask("invoice", members(20))).error.code).toBe("nothing_to_do");
  });

  test("two cards that were drawn with the same numbers both go", async () => {
    const { ask, run, call } = await shopWithLists();
    const cards = [
      await ask("invoice", members(20)),
      await ask("invoice", members(20).replaceAll("@club", "@choir")),
    ];
    for (const card of cards) expect((await run(card)).batch.progress).toEqual({ succeeded: 20 });
    expect((await call("invoice_list", { status: "all" })).result.count).toBe(40);
  });
});

describe("refunds and tracking", () => {
  async function withSales(count) {
    const rig = await shopWithLists();
    const sales = Array.from({ length: count }, (_, n) =>
      rig.sim.given.sale({
        name: `Buyer ${n}`,
        email: `b${n}@buyer.example`,
        amount: "60.00",
        reference: `ORD-10${n}`,
      }),
    );
    return { ...rig, ids: sales.map(({ id }) => id) };
  }

  test("refunds are drawn from the books, and a blank amount refunds nothing", async () => {
    const rig = await withSales(30);
    const amounts = ["", "all", "half", "61"];
    const list = `Transaction ID,Amount\n${rig.ids.map((id, n) => `${id},${amounts[n] ?? 40}`).join("\n")}\n${rig.ids[4]},25`;
    const [call, reads] = await readsFor(rig, () => rig.ask("refund", list));
    expect(reads).toBeLessThan(8);
    const table = await rig.table(call);
    expect([...table.slice(0, 5), table.at(-1)]).toEqual([
      `2 ${rig.ids[0]} invalid_arguments`,
      "3 Buyer 1 60.00 pending",
      "4 Buyer 2 30.00 pending",
      `5 ${rig.ids[3]} 61.00 amount_exceeded`,
      "6 Buyer 4 40.00 pending",
      "32 Buyer 4 25.00 amount_exceeded",
    ]);

    expect((await rig.run(call)).batch.progress).toEqual({ succeeded: 28, left_out: 3 });
    const again = await rig.ask("refund", list);
    expect(again.error).toMatchObject({
      code: "nothing_to_do",
      message: expect.stringContaining("refunded before"),
    });
    expect(rig.sim.movements()).toHaveLength(28);
  });

  test("a refund made at PayPal, which the books have not seen, stops its row", async () => {
    const rig = await withSales(2);
    const [call] = await readsFor(rig, () => rig.ask("refund", `Order,Amount\nORD-100,10\nORD-101,10`));
    rig.sim.given.refund(rig.ids[0], { amount: "10.00" });
    await rig.run(call);
    expect(await rig.table(call)).toEqual(["2 Buyer 0 10.00 stale", "3 Buyer 1 10.00 succeeded"]);
  });

  test("tracking finds each order in the books, and leaves out a number that a spreadsheet rounded", async () => {
    const rig = await withSales(30);
    const numbers = ["9.40011E+21", "9400111899223190000000", "9400 1118 9922 3197 4284 90"];
    const list = `Order #,Carrier,Tracking No.\n${rig.ids.map((_, n) => `ORD-10${n},USPS,${numbers[n] ?? `LZ${n}US`}`).join("\n")}`;
    const [call, reads] = await readsFor(rig, () => rig.ask("tracking", list));
    expect(reads).toBeLessThan(8);
    const rows = await rig.rows(call);
    expect(rows.slice(0, 3).map(({ error, summary }) => error?.message ?? summary)).toEqual([
      expect.stringContaining("rounded this number to 9.40011E+21"),
      expect.stringContaining("rounded this number"),
      "Add USPS tracking 9400111899223197428490 to Buyer 2's payment",
    ]);
    expect((await rig.run(call)).batch.progress).toEqual({ succeeded: 28, left_out: 2 });
    expect((await rig.ask("tracking", list)).error.code).toBe("nothing_to_do");
  });
});

test("a file that no batch uses is deleted after a day", async () => {
  const { upload, call, shop, advance } = await shopWithLists();
  const [used, unused] = [await upload("Vendor,Amount\nAna,1"), await upload("Vendor,Amount\nBen,1")];
  await call("batch_create", { kind: "payout", file: used });
  const kept = () =>
    Promise.all([used, unused].map((id) => loadFile(shop, id).then(Boolean, ({ code }) => code)));
  advance(DAY_MS - 1);
  await deleteUnusedFiles(shop);
  expect(await kept()).toEqual([true, true]);
  advance(1);
  await deleteUnusedFiles(shop);
  expect(await kept()).toEqual([true, "not_found"]);
});
