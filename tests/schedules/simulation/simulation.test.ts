import { beforeAll, expect, test } from "vitest";
import { testStore } from "../../support/store";
import { findViolations } from "./checker";
import { runYears } from "./episode";

let episode;
beforeAll(async () => {
  episode = await runYears(await testStore(), 2, 1);
}, 300_000);

test("a year of schedules keeps every promise through crashes, downtime, wrong clocks and restores", () => {
  expect(findViolations(episode)).toEqual([]);

  // A quiet run would prove nothing.
  const { sim, tally } = episode.world;
  expect(sim.movements().length).toBeGreaterThan(5);
  expect(sim.emails().length).toBeGreaterThan(5);
  expect(Object.keys(tally)).toEqual(
    expect.arrayContaining(["crashes", "downtimes", "clocks set", "resumed", "sent by hand"]),
  );
});

const withMovements = (change) => {
  const { world } = episode;
  return {
    ...episode,
    world: { ...world, sim: { ...world.sim, movements: () => change(world.sim.movements()) } },
  };
};

test.each([
  ["went twice", (all) => [...all, ...all]],
  ["did not go, and is not listed", () => []],
  ["which was not approved", (all) => all.map((each) => ({ ...each, minor: each.minor + 1 }))],
])("the checker notices a payout that %s", (fault, change) => {
  expect(findViolations(withMovements(change)).join("\n")).toContain(fault);
});
