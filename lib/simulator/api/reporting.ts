import { affectsBalance, balancesAt, rowsBetween } from "../account/ledger";
import { DAY, stamp, wholeSecond } from "../calendar";
import { Refusal } from "../errors";
import { wireMoney } from "../money";
import type { LedgerRow } from "../state";
import type { World } from "../world";
import { type Call, ok, pageOf, param, routesUnder, timeParam } from "./route";
import { transactionView } from "./transaction-view";

const route = routesUnder("/v1/reporting", "reporting");
const MAX_RANGE_MS = 31 * DAY;
const HISTORY_MS = (3 * 365 + 1) * DAY;
const MAX_ROWS = 10_000;

const refreshedAt = ({ now, reportingLagMs }: World) => wholeSecond(now - reportingLagMs);

/** Reporting puts a sentence where the other APIs put a code. */
const badRange = (field: string, issue: string) => new Refusal(400, [{ field, location: "query", issue }]);

function rangeOf(call: Call): { from: number; to: number } {
  const [from, to] = [timeParam(call, "start_date"), timeParam(call, "end_date")];
  if (from === undefined) throw badRange("start_date", "A start date is required.");
  if (to === undefined) throw badRange("end_date", "An end date is required.");
  if (to < from) throw badRange("end_date", "The end date is before the start date.");
  if (to - from > MAX_RANGE_MS) throw badRange("end_date", "Date range is greater than 31 days");
  if (from < call.world.now - HISTORY_MS) throw badRange("start_date", "The start date is over 3 years ago.");
  const refreshed = refreshedAt(call.world);
  if (from > refreshed) throw badRange("start_date", "Data for the given start date is not available.");
  return { from, to: Math.min(to, refreshed) };
}

function matcherOf(call: Call): (row: LedgerRow) => boolean {
  const [id, code, status, currency, amounts] = ["id", "type", "status", "currency", "amount"].map((name) =>
    param(call, `transaction_${name}`),
  );
  const [low = -Infinity, high = Infinity] = amounts?.match(/-?\d+/g)?.map(Number) ?? [];
  const everything = param(call, "balance_affecting_records_only") === "N";
  return (row) =>
    (everything || affectsBalance(row)) &&
    row.id === (id ?? row.id) &&
    row.code === (code ?? row.code) &&
    row.status === (status ?? row.status) &&
    row.currency === (currency ?? row.currency) &&
    row.minor >= low &&
    row.minor <= high;
}

export const reportingRoutes = [
  route("transactions", "GET /transactions", "read", (call) => {
    const { state } = call.world;
    const { from, to } = rangeOf(call);
    const rows = rowsBetween(state, from, to).filter(matcherOf(call));
    if (rows.length > MAX_ROWS) {
      const message = "The search has over 10,000 results. Narrow it and try again.";
      throw new Refusal(400, [], { name: "RESULTSET_TOO_LARGE", message });
    }
    const { page, counts, items, footer } = pageOf(call, rows, { usual: 100, max: 500 });
    const fields = param(call, "fields")?.split(/, ?/) ?? [];
    const wants = (section: string) => fields.includes("all") || fields.includes(section);
    return ok({
      transaction_details: items.map((row) => transactionView(state, row, wants)),
      account_number: state.merchant.id,
      start_date: stamp(from),
      end_date: stamp(to),
      last_refreshed_datetime: stamp(refreshedAt(call.world)),
      page,
      ...counts,
      links: footer.links,
    });
  }),

  route("balances", "GET /balances", "read", (call) => {
    const { state } = call.world;
    const refreshed = refreshedAt(call.world);
    const asOf = Math.min(timeParam(call, "as_of_time") ?? refreshed, refreshed);
    const only = param(call, "currency_code");
    const balances = Object.entries(balancesAt(state, asOf))
      .filter(([currency]) => !only || only === "ALL" || only === currency)
      .map(([currency, minor]) => ({
        currency,
        primary: currency === state.merchant.currency || undefined,
        total_balance: wireMoney(minor, currency),
        available_balance: wireMoney(minor, currency),
        withheld_balance: wireMoney(0, currency),
      }));
    return ok({
      balances,
      account_id: state.merchant.id,
      as_of_time: stamp(asOf),
      last_refresh_time: stamp(refreshed),
    });
  }),
];
