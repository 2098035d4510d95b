import { copyStore } from "@/db/copy";
import { openSqlite } from "@/db/sqlite";
import { prepareImage } from "@/lib/backup/prepare";
import { resumeSending, reviewRestore } from "@/lib/features/restore/review";
import { MINUTE_MS } from "@/lib/shared/time";
import { OWNER } from "../support/simulated-shop";
import { readRequests } from "./records";

const BACKUPS_KEPT = 2;

async function copyOf(store) {
  const copy = openSqlite(":memory:");
  await copyStore(store, copy);
  return copy;
}

/** Backs up and restores as the commands do, but with no file in between. */
export function createOwner(world) {
  const { sim, random, store, observer } = world;
  const backups = [];
  const restores = [];

  const operations = {
    async backup() {
      backups.push({ image: await copyOf(store), at: sim.now(), step: world.step });
      if (backups.length > BACKUPS_KEPT) await backups.shift().image.close();
    },
    async restore() {
      if (backups.length === 0) return operations.backup();
      const backup = random.pick(backups);
      const lost = random.oneIn(2);
      for (const server of world.servers) server.restart();
      // Were the 403 below to meet a review, the owner would take the account for one with no reporting.
      sim.faults.clear();
      await world.wait(2 * MINUTE_MS);
      world.endStep();
      const before = await readRequests(observer);
      const [image, empty] = [await copyOf(backup.image), openSqlite(":memory:")];
      const occasion = { secret: observer.secret, backupAt: backup.at, now: sim.now() };
      await prepareImage({ present: lost ? empty : store, image }, occasion);
      await copyStore(image, store);
      await Promise.all([image.close(), empty.close()]);
      world.count(lost ? "restores of a lost database" : "restores with --replace");
      restores.push({ lost, backupStep: backup.step, step: world.step, before });
    },
    /** They do not wait for PayPal's reporting. */
    async review() {
      const open = restores.filter(({ resumedStep }) => resumedStep === undefined);
      if (open.length === 0) return;
      const resumed = await world.onAServer((shop) =>
        resumeSending(shop, OWNER, ["incomplete"]).then(() => true),
      );
      // With no answer, they look again.
      if (!resumed && (await reviewRestore(observer).catch(() => true))) return;
      for (const restore of open) restore.resumedStep = world.step;
      if (random.oneIn(2)) sim.faults.add({ on: "transactions", kind: "status", status: 403 });
    },
  };
  const close = () => Promise.all(backups.map(({ image }) => image.close()));
  return { operations, restores, close };
}
