import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { mapLimit } from "../../lib/books/together";
import { type Amount, toMoney } from "../../lib/shared/money";
import { addDays, DAY_MS, dayOf, iso, MINUTE_MS, SECOND_MS } from "../../lib/shared/time";
import { networkFetch } from "../../lib/system/network";
import {
  atLeast,
  atMost,
  duration,
  median,
  progress,
  type Report,
  shown,
  table,
  timed,
} from "../harness/figures";
import { ask } from "../harness/http";
import {
  AGENT_KEY,
  type Server,
  startPayPal,
  startPayPilot,
  stopAll,
  TIME_ZONE,
  untilSynced,
} from "../harness/servers";
import type { AtOnce, Truth } from "../processes/paypal";
import { connectToolkit, TOOLKIT } from "../toolkit";
import { reports } from "./reports";

const SIZES = [3000, 300_000];
const LATENCY_MS = 150;
const HISTORY_DAYS = 3 * 365;
const WARM_UPS = 50;
const REPEATS = 31;

const FIRST_DAY = addDays(dayOf(Date.now(), TIME_ZONE), -HISTORY_DAYS);

type Result = { sales: Amount[]; count: number };

type Job = {
  name: string;
  tool: string;
  args: Record<string, unknown>;
  check(result: Result, truth: Truth): void;
  /** What the toolkit must list for a model to work the answer out. */
  theirs: "transactions" | "invoices";
};

const JOBS: Job[] = [
  {
    name: "Summary of three years",
    tool: "account_summary",
    args: { from: FIRST_DAY },
    check: ({ sales }, { salesMinor }) =>
      assert.deepEqual(
        Object.fromEntries(sales.map((sum) => [sum.currency, toMoney(sum).minor])),
        salesMinor,
      ),
    theirs: "transactions",
  },
  {
    name: "Unpaid invoices",
    tool: "invoice_list",
    args: { status: "unpaid" },
    check: ({ count }, { unpaidInvoices }) => assert.equal(count, unpaidInvoices),
    theirs: "invoices",
  },
  {
    name: "Customer search",
    tool: "customer_list",
    args: { query: "Ada Abbott" },
    check: ({ count }) => assert.ok(count > 0),
    theirs: "transactions",
  },
];

type Cost = { ms: number; requests: number; characters: number };

/** Three questions, asked of PayPilot and of PayPal's toolkit. Both are called through MCP. Then the reports. */
export async function answers(): Promise<Report> {
  const report: Report = { markdown: [], targets: [] };
  for (const transactions of SIZES) {
    progress(`${shown(transactions)} transactions`);
    const paypal = await startPayPal({ transactions, latencyMs: LATENCY_MS });
    const theirs = await askToolkit(paypal, transactions);
    const theirsAtOnce = await ask<AtOnce>(`${paypal.url}/at-once`);
    const size = `${shown(transactions)} transactions`;
    const { ours, atOnce, peakMb, reported } = await askPayPilot(paypal, size);
    await stopAll();

    const row = (job: string, by: string, { ms, requests, characters }: Cost) => [
      job,
      by,
      duration(ms),
      requests,
      characters,
    ];
    const rows = ours.flatMap(({ job, cold, warm }) => [
      row(job.name, "PayPilot, warm", warm),
      row("", "PayPilot, cold", cold),
      row("", TOOLKIT, theirs[job.theirs]),
    ]);
    report.markdown.push(
      table([size, "Asked of", "Time", "PayPal requests", "Characters to read"], rows),
      table(
        [size, "Most transaction searches at once", "Most calls of any kind at once", "Peak resident memory"],
        [
          ["PayPilot, cold", atOnce.searches, atOnce.calls, `${Math.round(peakMb)} MB`],
          [TOOLKIT, theirsAtOnce.searches, theirsAtOnce.calls, ""],
        ],
      ),
      ...reported.markdown,
    );
    report.targets.push(
      atMost(
        `Slowest warm answer on ${size}, in PayPal round trips`,
        Math.max(...ours.map(({ warm }) => warm.ms)) / LATENCY_MS,
        0.25,
      ),
      atLeast(
        `Times less to read than the toolkit on ${size}, at worst`,
        Math.min(...ours.map(({ job, warm }) => theirs[job.theirs].characters / warm.characters)),
        100,
      ),
      atMost(
        `Characters in the longest result on ${size}`,
        Math.max(...ours.map(({ warm }) => warm.characters)),
        4000,
      ),
      ...reported.targets,
    );
    if (transactions !== SIZES.at(-1)) continue;
    report.targets.push(
      atMost(
        `A cold three-year summary on ${size}, over the toolkit's listing`,
        (ours[0]?.cold.ms ?? Number.NaN) / theirs.transactions.ms,
        1.3,
      ),
      atMost(
        "Its transaction searches at once, over the toolkit's",
        atOnce.searches / theirsAtOnce.searches,
        1,
      ),
      atMost("Its peak resident memory, in MB", peakMb, 400),
    );
  }
  return report;
}

async function call(client: Client, name: string, args: Record<string, unknown>): Promise<string> {
  const { content } = await client.callTool({ name, arguments: args }, { timeout: 30 * MINUTE_MS });
  return content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

async function costOf(paypal: Server, work: () => Promise<number>): Promise<Cost> {
  const requests = () => ask<number>(`${paypal.url}/requests`);
  const before = await requests();
  const { ms, result: characters } = await timed(work);
  return { ms, requests: (await requests()) - before, characters };
}

async function askPayPilot(paypal: Server, size: string) {
  const truth = await ask<Truth>(`${paypal.url}/truth`);
  const paypilot = await startPayPilot({ paypal });
  const client = new Client({ name: "benchmark", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", paypilot.url), {
      requestInit: { headers: { authorization: `Bearer ${AGENT_KEY}` } },
      fetch: (url, init) => networkFetch(new Request(url, init)),
    }),
  );
  const answer = ({ tool, args, check }: Job) =>
    costOf(paypal, async () => {
      const text = await call(client, tool, args);
      check(JSON.parse(text).result ?? assert.fail(text), truth);
      return text.length;
    });

  progress("PayPilot, cold");
  const asked = await Promise.all(
    JOBS.map(async (job) => ({ job, cold: await answer(job), repeats: [] as Cost[] })),
  );
  await untilSynced(paypilot);
  const atOnce = await ask<AtOnce>(`${paypal.url}/at-once`);
  const { peakMb } = await paypilot.usage();
  progress("PayPilot, warm");
  for (let repeat = 0; repeat < WARM_UPS + REPEATS; repeat++) {
    for (const { job, repeats } of asked) repeats.push(await answer(job));
  }
  progress("PayPilot, reports");
  const setting = { paypilot, truth, size, from: FIRST_DAY, latencyMs: LATENCY_MS };
  const reported = await reports({ ...setting, call: (tool, args) => call(client, tool, args) });
  await client.close();
  const ours = asked.map(({ job, cold, repeats }) => {
    const usual = (figure: keyof Cost) => median(repeats.slice(WARM_UPS).map((cost) => cost[figure]));
    return {
      job,
      cold,
      warm: { ms: usual("ms"), requests: usual("requests"), characters: usual("characters") },
    };
  });
  return { ours, atOnce, peakMb, reported };
}

/** The toolkit at its best: the largest pages, no call wasted, and as many at once as PayPilot makes. */
async function askToolkit(paypal: Server, transactionCount: number): Promise<Record<Job["theirs"], Cost>> {
  progress(TOOLKIT);
  const client = await connectToolkit(paypal.url);

  const listAll = (tool: string, key: string, searches: object[], expected?: number) =>
    costOf(paypal, async () => {
      let [characters, rows] = [0, 0];
      const read = async (search: object): Promise<object[]> => {
        const text = await call(client, tool, { ...search });
        const { [key]: items = assert.fail(text), total_pages } = JSON.parse(text);
        characters += text.length;
        rows += items.length;
        return Array.from({ length: total_pages - 1 }, (_, later) => ({ ...search, page: later + 2 }));
      };
      await mapLimit((await mapLimit(searches, read)).flat(), read);
      assert.ok(rows >= (expected ?? 1), `The toolkit listed only ${rows} rows.`);
      return characters;
    });

  const start = Math.floor(Date.now() / SECOND_MS) * SECOND_MS - HISTORY_DAYS * DAY_MS;
  const months = Array.from({ length: Math.ceil(HISTORY_DAYS / 31) }, (_, month) => ({
    start_date: iso(start + month * 31 * DAY_MS),
    end_date: iso(start + (month + 1) * 31 * DAY_MS - SECOND_MS),
    page_size: 500,
  }));
  const invoices = await listAll("list_invoices", "items", [{ page_size: 100, total_required: true }]);
  const transactions = await listAll("list_transactions", "transaction_details", months, transactionCount);
  await client.close();
  return { invoices, transactions };
}
