import { expect, test } from "vitest";
import { testStore } from "../support/store";
import { findViolations } from "./checker";
import { runEpisode } from "./episode";

test("three seeds keep every promise through faults, crashes and restores", {
  timeout: 300_000,
}, async () => {
  const episodes = [];
  for (const seed of [1, 2, 3]) episodes.push(await runEpisode(await testStore(), seed, 400));
  expect(episodes.flatMap(findViolations)).toEqual([]);

  // A quiet run would prove nothing.
  const events = episodes.flatMap(({ entries }) => entries.map(({ event }) => event.replace("action.", "")));
  const wanted = [
    "auto_approved",
    "approved",
    "confirmed",
    "refused",
    "repeated",
    "unknown",
    "failed",
    "expired",
  ];
  expect(events).toEqual(expect.arrayContaining(wanted));
  const inAll = (count) => episodes.reduce((sum, episode) => sum + (count(episode) ?? 0), 0);
  expect(
    inAll(({ cards }) => [...cards.values()].filter(({ action }) => action.batch).length),
  ).toBeGreaterThan(10);
  expect(inAll(({ tally }) => tally.crashes)).toBeGreaterThan(10);
  expect(inAll(({ tally }) => tally["drawn again"])).toBeGreaterThan(3);
  expect(inAll(({ restores }) => restores.length)).toBeGreaterThan(1);
  expect(inAll(({ movedAt }) => movedAt.length)).toBeGreaterThan(50);
});
