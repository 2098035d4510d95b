import { parseArgs } from "node:util";
import { openSqlite } from "@/db/sqlite";
import { simulateSchedules } from "../schedules/simulation/command";
import { findViolations } from "./checker";
import { runEpisode } from "./episode";

const EPISODE_LENGTH = 1000;

const { values } = parseArgs({
  options: {
    operations: { type: "string", default: "200000" },
    years: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
  },
});
const [operations, years, firstSeed] = [values.operations, values.years, values.seed].map(Number);
if (
  ![operations, years, firstSeed].every((value) => Number.isSafeInteger(value) && value >= 0) ||
  operations + years === 0
) {
  console.error("--operations, --years and --seed take whole numbers, and the first two cannot both be 0.");
  process.exit(2);
}

const totals = { movements: 0, violations: 0 };
const add = (what, more = 1) => {
  totals[what] = (totals[what] ?? 0) + more;
};

for (let done = 0, seed = firstSeed; done < operations; done += EPISODE_LENGTH, seed++) {
  const store = openSqlite(":memory:");
  const length = Math.min(EPISODE_LENGTH, operations - done);
  const episode = await runEpisode(store, seed, length);
  await store.close();
  const violations = findViolations(episode);
  for (const violation of violations)
    console.error(`--seed ${seed} --operations ${length} --years 0: ${violation}`);
  for (const [what, times] of Object.entries(episode.tally)) add(what, times);
  for (const { status } of episode.requests.flatMap(({ rows }) => rows)) add(`ended ${status}`);
  add("requests", episode.requests.length);
  add("requests of many rows", episode.requests.filter(({ batch }) => batch).length);
  add(
    "requests with two approvers",
    episode.requests.filter(({ approvals }) => approvals.given.length > 1).length,
  );
  for (const { event } of episode.entries) add(`logged ${event}`);
  add("movements", episode.sim.movements().length);
  add("violations", violations.length);
  console.error(`${done + length} of ${operations} operations, ${totals.violations} violations`);
}

if (operations > 0) console.table(Object.fromEntries(Object.entries(totals).sort()));
add("violations", await simulateSchedules(years, firstSeed));
// Calls that a crash cut off still have their deadlines ticking.
process.exit(totals.violations === 0 ? 0 : 1);
