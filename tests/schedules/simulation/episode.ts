import { verifyChain } from "@/lib/audit/verify";
import { fillBooks } from "@/lib/books/sync";
import { failReturnedPayouts } from "@/lib/features/restore/returns";
import { listOpen } from "@/lib/features/schedules/views";
import { createOwner } from "../../simulation/owner";
import { withSeededIds } from "../../simulation/random";
import { readRequests } from "../../simulation/records";
import { createWorld } from "../../simulation/world";
import { workOnce } from "../../support/simulated-shop";
import { clockOf, HOUR, plusDays } from "./calendar";
import { CLOCK_ERROR } from "./checker";
import { createMerchant, NEVER_CHASED, STEPS } from "./merchant";

// Clocks there change in spring and autumn: by an hour, by half of one, and at midnight.
const ZONES = ["America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Santiago"];

const MIX = {
  start: 14,
  tend: 24,
  collect: 8,
  pause: 3,
  stop: 1,
  skip: 3,
  edit: 3,
  policy: 3,
  backup: 5,
  restore: 2,
  review: 24,
  rest: 10,
};
const DAYS_TO_NEXT = [1, 1, 1, 2, 2, 2, 3, 3, 3];

/** One shop for `years`, on two servers. Returns the merchant's notes, and what each side has on record. */
export const runYears = (store, seed, years) => withSeededIds(seed, () => play(store, seed, years));

async function play(store, seed, years) {
  const timeZone = ZONES[seed % ZONES.length];
  const clockErrors = [0, 0];
  const world = createWorld(store, seed, { timeZone, clockError: (server) => clockErrors[server] });
  const { sim, random, observer, count } = world;
  const notes = {
    series: [],
    wrongClocks: [],
    paidAt: new Map(),
    clockAt: clockOf(timeZone),
    steps: STEPS,
    neverChased: NEVER_CHASED,
  };
  const merchant = createMerchant(world, notes);
  const owner = createOwner(world);
  sim.given.sale({ amount: "900000.00" });
  await merchant.open();

  const until = (day, hour) => world.wait(Math.max(0, notes.clockAt(day, hour) - sim.now()));
  const bothWork = () => Promise.all([world.onAServer(workOnce), world.onAServer(workOnce)]);
  const followReturns = () => fillBooks(observer).then(() => failReturnedPayouts(observer));
  async function restore() {
    const before = owner.restores.length;
    await owner.operations.restore();
    const made = owner.restores[before];
    if (made) noteRestore(notes, made, sim.now());
  }
  const operations = { ...merchant.operations, ...owner.operations, restore, rest() {} };

  const last = plusDays("2026-06-16", Math.round(365.25 * years));
  for (let day = "2026-06-16"; day < last; ) {
    if (random.oneIn(2)) clockErrors.fill(0);
    if (random.oneIn(8)) {
      clockErrors[random.below(2)] = random.pick([-CLOCK_ERROR, -HOUR, HOUR, CLOCK_ERROR]);
      count("clocks set");
    }
    if (clockErrors.some((error) => error > 0)) notes.wrongClocks.push(day);
    for (const hour of [8.99, 9, 9.05]) {
      await until(day, hour);
      if (random.oneIn(4)) world.fault();
      if (random.oneIn(4)) world.crash();
      await bothWork();
    }
    await until(day, 14);
    world.endStep();
    const name = notes.series.length < 3 ? "start" : random.weighted(MIX);
    // A person's change races the worker. A backup or a restore has the database to itself.
    await Promise.all([operations[name](day), name in owner.operations || world.onAServer(workOnce)]);
    world.endStep();
    await world.wait(3 * 60_000);
    await world.onAServer(workOnce);
    if (random.oneIn(40)) await followReturns();
    const isOff = random.oneIn(30);
    if (isOff) count("downtimes");
    day = plusDays(day, isOff ? 4 + random.below(45) : random.pick(DAYS_TO_NEXT));
  }

  // The faults end, and the worker has its time.
  world.calm = true;
  sim.faults.clear();
  await until(last, 12);
  for (const hours of [0, 0.1, 1, 1, 4]) {
    await world.wait(hours * HOUR);
    await followReturns();
    await workOnce(observer);
  }
  await owner.close();
  const unknown = (await readRequests(observer)).filter(({ status }) => status === "unknown");
  const verdict = await verifyChain(observer);
  return { world, notes, last, open: await listOpen(observer), unknown, verdict };
}

/** Every series stands still from here. A lost database takes with it what was decided since its backup. */
function noteRestore({ series }, { lost, backupStep, step }, at) {
  for (const each of series) {
    const forgotten = (note) => lost && note.step >= backupStep;
    if (forgotten(each)) each.lostAt ??= at;
    for (const skip of each.skips.filter(forgotten)) skip.forgotten = true;
    each.pauses.push({ at, step });
  }
}
