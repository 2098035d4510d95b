import { expect, test } from "vitest";
import { testStore } from "../../support/store";
import { findViolations } from "./checker";
import { runYears } from "./episode";

test("a year of schedules keeps every promise through crashes, downtime, wrong clocks and restores", {
  timeout: 300_000,
}, async () => {
  const episode = await runYears(await testStore(), 2, 1);
  expect(findViolations(episode)).toEqual([]);

  // A quiet run would prove nothing.
  const { world } = episode;
  const paid = world.sim.movements();
  expect(paid.length).toBeGreaterThan(5);
  expect(world.sim.emails().length).toBeGreaterThan(5);
  expect(Object.keys(world.tally)).toEqual(
    expect.arrayContaining(["crashes", "downtimes", "clocks set", "resumed", "sent by hand"]),
  );

  // Nor would a checker that cannot fail.
  const had = (movements) =>
    findViolations({
      ...episode,
      world: { ...world, sim: { ...world.sim, movements: () => movements } },
    }).join();
  expect(had([...paid, ...paid])).toContain("went twice");
  expect(had([])).toContain("did not go, and is not listed");
  expect(had(paid.map((each) => ({ ...each, minor: each.minor + 1 })))).toContain("which was not approved");
});
