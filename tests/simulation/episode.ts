import { allEntries } from "@/lib/audit/read";
import { verifyChain } from "@/lib/audit/verify";
import { closeGap } from "@/lib/features/restore/review";
import { savePolicy } from "@/lib/policy/source";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { OWNER, workOnce } from "../support/simulated-shop";
import { createOwner } from "./owner";
import { createPeople } from "./people";
import { withSeededIds } from "./random";
import { readRequests } from "./records";
import { POLICY } from "./rules";
import { createWorld } from "./world";

/** Of a thousand operations. */
const MIX = {
  ask: 300,
  confirm: 240,
  cancel: 20,
  stop: 25,
  again: 40,
  work: 130,
  fault: 70,
  crash: 30,
  wait: 75,
  record: 10,
  revoke: 10,
  backup: 6,
  restore: 4,
  review: 40,
};

/** Time, and what is done with the servers stopped or a look at PayPal, come between calls. */
const ALONE = ["wait", "record", "revoke", "backup", "restore", "review"];

/** One new shop, two servers and `length` random operations. Returns what each side has on record. */
export const runEpisode = (store, seed, length) => withSeededIds(seed, () => play(store, seed, length));

async function play(store, seed, length) {
  const world = createWorld(store, seed);
  const { sim, random, observer } = world;
  await savePolicy(observer, OWNER, POLICY, { trustAddresses: true });
  const [people, owner] = [await createPeople(world), createOwner(world)];
  const work = (shop) => workOnce(shop).then(() => closeGap(shop));
  const operations = {
    ...people.operations,
    ...owner.operations,
    work: () => world.onAServer(work),
    wait: () => world.wait(),
    fault: world.fault,
    crash: world.crash,
  };

  for (let done = 0; done < length; ) {
    const together = Array.from({ length: Math.min(1 + random.below(3), length - done) }, () =>
      random.weighted(MIX),
    );
    done += together.length;
    for (const name of together) world.count(name);
    await Promise.all(together.filter((name) => !ALONE.includes(name)).map((name) => operations[name]()));
    world.endStep();
    for (const name of together.filter((name) => ALONE.includes(name))) {
      await operations[name]();
      world.endStep();
    }
  }

  // The faults end, and the worker gets its hour and more.
  world.calm = true;
  for (const server of world.servers) server.restart();
  sim.faults.clear();
  await operations.review();
  sim.faults.clear();
  for (const ms of [2 * MINUTE_MS, MINUTE_MS, HOUR_MS, 4 * HOUR_MS, 10 * MINUTE_MS]) {
    world.endStep();
    await world.wait(ms);
    await work(observer);
  }
  world.endStep();
  await owner.close();

  const entries = [];
  for await (const entry of allEntries(observer)) entries.push(entry);
  return {
    sim,
    movedAt: world.movedAt,
    errors: world.errors,
    tally: world.tally,
    cards: people.cards,
    revoked: people.revoked,
    restores: owner.restores,
    requests: await readRequests(observer),
    entries,
    verdict: await verifyChain(observer),
  };
}
