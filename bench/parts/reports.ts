import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { CustomerList } from "../../lib/books/types";
import { toMoney } from "../../lib/shared/money";
import type { Report as Answer } from "../../lib/shared/report";
import { addDays, type Day } from "../../lib/shared/time";
import { atMost, duration, median, type Report, table, timed } from "../harness/figures";
import { ask, open } from "../harness/http";
import type { Server } from "../harness/servers";
import type { Truth } from "../processes/paypal";

// The reports of the part "answers", asked of its server once the books are filled.

const REPEATS = 11;
const BETWEEN_PROBES_MS = 2;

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

type Job = { name: string; kind: "tool" | "page" | "file"; run(): Promise<string> };

export async function reports(setting: Setting): Promise<Report> {
  const { paypilot, latencyMs, size } = setting;
  const measured = [];
  for (const { name, kind, run } of await jobsOf(setting)) {
    const first = await whileProbing(paypilot, run);
    const [times, waits] = [[], []] as [number[], number[]];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      waits.push((await whileProbing(paypilot, run)).waitMs);
      times.push((await timed(run)).ms);
    }
    measured.push({ name, kind, first, ms: median(times), waitMs: median(waits) });
  }
  const answers = measured.filter(({ kind }) => kind !== "file");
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
    ],
    targets: [
      atMost(
        `Slowest warm report on ${size}, in PayPal round trips`,
        Math.max(...answers.map(({ ms }) => ms)) / latencyMs,
        1,
      ),
      atMost(
        `Longest wait of /api/health during a warm report or a file on ${size}, in round trips`,
        Math.max(...measured.map(({ waitMs }) => waitMs)) / latencyMs,
        1 / 3,
      ),
      atMost(
        `Characters in the longest report on ${size}`,
        Math.max(...tools.map(({ first }) => first.result.length)),
        4000,
      ),
    ],
  };
}

async function jobsOf({ paypilot, truth, from, call }: Setting): Promise<Job[]> {
  const report = (name: string, args: Record<string, string>): Job => ({
    name,
    kind: "tool",
    async run() {
      const reply = await call("report", { from, ...args });
      const { totals }: Answer = JSON.parse(reply).result ?? assert.fail(reply);
      if (args.of === "sales" && !args.item)
        assert.deepEqual(
          Object.fromEntries(totals.map((sum) => [sum.currency, toMoney(sum).minor])),
          truth.salesMinor,
        );
      return reply;
    },
  });
  const get = (name: string, kind: Job["kind"], path: string, query: Record<string, string>): Job => ({
    name,
    kind,
    run: async () => text(await open(`${paypilot.url}${path}?${new URLSearchParams(query)}`)),
  });
  const { customers } = await ask<CustomerList>(`${paypilot.url}/api/customers`);
  const id = customers[0]?.customer_id ?? assert.fail("The shop has no customer.");
  return [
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
    get("Last month's bank file", "file", "/api/month-end.csv", { format: "bank" }),
  ];
}

/** Times `work`, and gives the longest that `/api/health` took meanwhile. */
async function whileProbing<Result>({ url }: Server, work: () => Promise<Result>) {
  let [working, waitMs] = [true, 0];
  const probe = async () => {
    while (working) {
      waitMs = Math.max(waitMs, (await timed(() => ask(`${url}/api/health`))).ms);
      await sleep(BETWEEN_PROBES_MS);
    }
  };
  const done = timed(work).finally(() => {
    working = false;
  });
  const [outcome] = await Promise.all([done, probe()]);
  return { ...outcome, waitMs };
}
