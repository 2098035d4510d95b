// The simulator with a large shop, over HTTP. It also says what the right answers are.
import { createSimulator, largeShop, serveSimulator } from "../../lib/simulator";

export type PayPalOptions = { transactions: number; latencyMs: number };

export type Truth = { salesMinor: Record<string, number>; unpaidInvoices: number };

/** `searches` are those of the calls that list transactions. */
export type AtOnce = { calls: number; searches: number };

const { transactions, latencyMs }: PayPalOptions = JSON.parse(process.argv[2] ?? "");
const sim = createSimulator({ latencyMs, state: largeShop({ now: Date.now(), transactions }) });
let requests = 0;
const open: AtOnce = { calls: 0, searches: 0 };
let most = { ...open };

/** The most that were open at once since this was last asked. */
function takeMost(): AtOnce {
  const taken = most;
  most = { ...open };
  return taken;
}

function truth(): Truth {
  const sales = sim.ledger().filter(({ code }) => code === "T0006");
  const salesMinor: Truth["salesMinor"] = {};
  for (const { currency, minor } of sales) salesMinor[currency] = (salesMinor[currency] ?? 0) + minor;
  const unpaidInvoices = Object.values(sim.state.invoices).filter(({ status }) => status === "SENT").length;
  return { salesMinor, unpaidInvoices };
}

const QUESTIONS: Record<string, (query: URLSearchParams) => unknown> = {
  "/requests": () => requests,
  "/at-once": takeMost,
  "/movements": () => sim.state.movements.length,
  "/truth": truth,
  "/deposit": () => sim.given.deposit({ amount: "1000000" }) ?? true,
  "/sales": (query) =>
    Array.from({ length: Number(query.get("count")) }, () => sim.given.sale({ amount: "40.00" }).id),
};

const { url } = await serveSimulator({
  ...sim,
  async fetch(request) {
    const { pathname, searchParams } = new URL((request as Request).url);
    const question = QUESTIONS[pathname];
    if (question) return Response.json(question(searchParams));
    if (pathname !== "/v1/oauth2/token") requests += 1;
    const search = Number(pathname === "/v1/reporting/transactions");
    open.calls += 1;
    open.searches += search;
    most = { calls: Math.max(most.calls, open.calls), searches: Math.max(most.searches, open.searches) };
    try {
      return await sim.fetch(request);
    } finally {
      open.calls -= 1;
      open.searches -= search;
    }
  },
});
console.log(url);
