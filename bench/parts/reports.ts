import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import type { CustomerList, PaymentList } from "../../lib/books/types";
import { type Amount, toMoney } from "../../lib/shared/money";
import { addDays, type Day } from "../../lib/shared/time";
import { atMost, duration, median, type Report, table, timed } from "../harness/figures";
import { whileProbing } from "../harness/health";
import { ask, open } from "../harness/http";
import type { Server } from "../harness/servers";
import type { Truth } from "../processes/paypal";

// The reports, lists and pages of the part "answers", asked of its server once the books are filled.

const REPEATS = 11;
const FILE_REPEATS = 3;

type Setting = {
  paypilot: Server;
  truth: Truth;
  /** The first day of the shop's history. */
  from: Day;
  latencyMs: number;
  size: string;
  /** Calls a tool as a model does, and gives what that reads. */
  call(tool: string, args: Record<string, unknown>): Promise<string>;
};

/** A "checked page" asks PayPal for balances each time, to check the books against. */
type Job = { name: string; kind: "tool" | "page" | "checked page" | "file"; run(): Promise<string> };

type Totalled = { count: number; totals: Amount[] };
type Check = (result: Totalled) => void;

export async function reports(setting: Setting): Promise<Report> {
  const { paypilot, latencyMs, size } = setting;
  const measured = [];
  for (const { name, kind, run } of await jobsOf(setting)) {
    const first = await whileProbing(paypilot, run);
    const [times, waits] = [[], []] as [number[], number[]];
    for (let repeat = 0; repeat < (kind === "file" ? FILE_REPEATS : REPEATS); repeat++) {
      const probed = await whileProbing(paypilot, run);
      waits.push(probed.waitMs);
      times.push(kind === "file" ? probed.ms : (await timed(run)).ms);
    }
    measured.push({ name, kind, first, ms: median(times), waitMs: median(waits) });
  }
  const answers = measured.filter(({ kind }) => kind === "tool" || kind === "page");
  const checked = measured.filter(({ kind }) => kind === "checked page");
  const tools = measured.filter(({ kind }) => kind === "tool");
  return {
    markdown: [
      table(
        [size, "First", "Warm", "Longest wait of health: first", "Warm", "Characters"],
        measured.map(({ name, first, ms, waitMs }) => [
          name,
          ...[first.ms, ms, first.waitMs, waitMs].map(duration),
          first.result.length,
        ]),
      ),
      `Resident memory once all of these have been asked: ${Math.round((await paypilot.usage()).residentMb)} MB.`,
    ],
    targets: [
      atMost(
        `Slowest warm report, list or page on ${size}, in PayPal round trips`,
        Math.max(...answers.map(({ ms }) => ms)) / latencyMs,
        1,
      ),
      atMost(
        `Month end on ${size}, in round trips besides the one that it makes`,
        Math.max(...checked.map(({ ms }) => ms)) / latencyMs - 1,
        1,
      ),
      atMost(
        `Longest wait of /api/health during a warm answer or a file on ${size}, in round trips`,
        Math.max(...measured.map(({ waitMs }) => waitMs)) / latencyMs,
        1 / 3,
      ),
      atMost(
        `Characters in the longest report or list on ${size}`,
        Math.max(...tools.map(({ first }) => first.result.length)),
        4000,
      ),
    ],
  };
}

async function jobsOf({ paypilot, truth, from, call }: Setting): Promise<Job[]> {
  const isEverySale = ({ totals }: Totalled) =>
    assert.deepEqual(
      Object.fromEntries(totals.map((sum) => [sum.currency, toMoney(sum).minor])),
      truth.salesMinor,
    );
  const findsSome = ({ count }: Totalled) => assert.ok(count > 0);
  const findsNone = ({ count }: Totalled) => assert.equal(count, 0);
  const tool = (name: string, tool: string, args: Record<string, unknown>, check?: Check): Job => ({
    name,
    kind: "tool",
    async run() {
      const reply = await call(tool, args);
      const result: Totalled = JSON.parse(reply).result ?? assert.fail(reply);
      check?.(result);
      return reply;
    },
  });
  const report = (name: string, args: Record<string, string>) =>
    tool(name, "report", { from, ...args }, args.of === "sales" && !args.item ? isEverySale : undefined);
  const search = (name: string, args: Record<string, unknown>, check?: Check) =>
    tool(name, "payment_search", args, check);
  const get = (name: string, kind: Job["kind"], path: string, query: Record<string, string>): Job => ({
    name,
    kind,
    async run() {
      const reply = await text(await open(`${paypilot.url}${path}?${new URLSearchParams(query)}`));
      // A section of a page can fail inside a 200.
      assert.ok(kind === "file" || !reply.includes('"error":'), reply);
      return reply;
    },
  });
  const { customers } = await ask<CustomerList>(`${paypilot.url}/api/customers?query=Ada+Abbott`);
  const { pages } = await ask<PaymentList>(`${paypilot.url}/api/payments`);
  const id = customers[0]?.customer_id ?? assert.fail("The shop has no customer.");
  return [
    tool("Best customers", "customer_list", {}, isEverySale),
    tool("Customers by name", "customer_list", { sort: "name" }, isEverySale),
    tool("Customers of two years", "customer_list", { from: addDays(from, 365) }, findsSome),
    search("All payments", {}, isEverySale),
    search("Payments with one word", { text: "mug" }, findsSome),
    search("With ten words", { text: "ada abbott stoneware mug example com stone ware abb exam" }, findsSome),
    search(
      "With ten words that all have",
      { text: "example com exam ample amp xa pl co om le" },
      isEverySale,
    ),
    search(
      "With a sentence that none has",
      { text: "the blue vase that John ordered last spring for his mother" },
      findsNone,
    ),
    search("Payments of an amount", { amount: "45.10" }),
    search("Refunds with two words", { kind: "refund", text: "ada example" }, findsSome),
    tool("What needs a person", "attention_list", {}, findsSome),
    tool("Disputes", "dispute_list", { status: "all" }),
    tool("Schedules", "schedule_list", {}),
    get("Overview of three years", "page", "/api/overview", { from }),
    get("The Customers page", "page", "/api/customers", {}),
    get("Its 100th page, by what is owed", "page", "/api/customers", { sort: "owed", page: "100" }),
    get("The Payments page", "page", "/api/payments", {}),
    get("Its last page", "page", "/api/payments", { page: String(pages) }),
    get("The Invoices page", "page", "/api/invoices", { status: "all" }),
    get("Month end", "checked page", "/api/month-end", {}),
    get("Lines in three years' bank file", "page", "/api/month-end/bank", { from }),
    report("Sales by month", { of: "sales", by: "month" }),
    report("Sales by item", { of: "sales", by: "item" }),
    report("Sales by customer", { of: "sales", by: "customer" }),
    report("Sales by customer, against last year", { of: "sales", by: "customer", compare: "last_year" }),
    report("Mugs sold", { of: "sales", item: "mugs" }),
    report("Refunds by item", { of: "refunds", by: "item" }),
    report("Fees by day", { of: "fees", by: "day" }),
    report("Tax by quarter", { of: "tax", by: "quarter" }),
    report("Paid to each vendor", { of: "paid_out", by: "vendor" }),
    report("Owed a year ago", { of: "owed", to: addDays(from, 2 * 365) }),
    get("A customer's history", "page", "/api/customers/history", { id }),
    get("A customer's statement", "page", "/api/customers/statement", { id, from }),
    get("CSV of sales by customer", "file", "/api/report.csv", { of: "sales", by: "customer", from }),
    get("CSV of three years' transactions", "file", "/api/month-end.csv", { from }),
    get("Last month's bank file", "file", "/api/month-end.csv", { format: "bank" }),
  ];
}
