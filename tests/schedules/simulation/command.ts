import { openSqlite } from "@/db/sqlite";
import { findViolations } from "./checker";
import { runYears } from "./episode";

const EPISODE_YEARS = 5;

/** The part of `npm run simulate` that runs schedules. Returns how many violations it found. */
export async function simulateSchedules(years, firstSeed) {
  const totals = { violations: 0 };
  const add = (what, more = 1) => {
    totals[what] = (totals[what] ?? 0) + more;
  };
  for (let done = 0, seed = firstSeed; done < years; done += EPISODE_YEARS, seed++) {
    const store = openSqlite(":memory:");
    const length = Math.min(EPISODE_YEARS, years - done);
    const episode = await runYears(store, seed, length);
    await store.close();
    const violations = findViolations(episode);
    for (const violation of violations)
      console.error(`--seed ${seed} --operations 0 --years ${length}: ${violation}`);
    const { sim, tally } = episode.world;
    for (const [what, times] of Object.entries(tally)) add(what, times);
    for (const { kind } of [...sim.emails(), ...sim.movements()]) add(`PayPal's ${kind}s`);
    add("series", episode.notes.series.length);
    add("violations", violations.length);
    console.error(`${done + length} of ${years} years of schedules, ${totals.violations} violations`);
  }
  if (years > 0) console.table(Object.fromEntries(Object.entries(totals).sort()));
  return totals.violations;
}
