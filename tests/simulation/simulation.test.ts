import { expect, test } from "vitest";
import { testStore } from "../support/store";
import { findViolations } from "./checker";
import { runEpisode } from "./episode";

test.each([1, 2])("seed %i keeps every promise through faults and crashes", async (seed) => {
  const episode = await runEpisode(await testStore(), seed, 700);
  expect(findViolations(episode)).toEqual([]);

  // A quiet run would prove nothing.
  const events = episode.entries.map(({ event }) => event.replace("action.", ""));
  const wanted = [
    "auto_approved",
    "confirmed",
    "refused",
    "repeated",
    "unknown",
    "resent",
    "failed",
    "expired",
  ];
  expect(events).toEqual(expect.arrayContaining(wanted));
  expect(episode.tally.crashes).toBeGreaterThan(5);
  expect(episode.sim.movements().length).toBeGreaterThan(30);
});

test("the checker sees what is planted in PayPal's records", async () => {
  const episode = await runEpisode(await testStore(), 3, 150);
  const { movements } = episode.sim.state;
  const refund = movements.find(({ kind }) => kind === "refund");
  const withMovements = (planted) =>
    findViolations({ ...episode, sim: { ...episode.sim, movements: () => planted } }).join("\n");
  const others = movements.filter((movement) => movement !== refund);

  expect(withMovements(movements)).toBe("");
  expect(withMovements([...movements, refund])).toContain("moved twice");
  expect(withMovements([...movements, { ...refund, requestId: "other" }])).toContain("belong to no action");
  expect(withMovements([...others, { ...refund, value: "9999.00", minor: 999900 }])).toMatch(
    /was sent[\s\S]*daily cap/,
  );
  expect(withMovements(others)).toContain("PayPal has no such payment");
  expect(findViolations({ ...episode, cards: new Map() }).join("\n")).toContain("moved unapproved");
});
