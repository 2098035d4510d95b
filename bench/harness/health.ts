import { setTimeout as sleep } from "node:timers/promises";
import { timed } from "./figures";
import { ask } from "./http";
import type { Server } from "./servers";

const BETWEEN_PROBES_MS = 2;

/** Times `work`, and gives the longest that `/api/health` took meanwhile. */
export async function whileProbing<Result>({ url }: Server, work: () => Promise<Result>) {
  let [working, waitMs] = [true, 0];
  const probe = async () => {
    while (working) {
      waitMs = Math.max(waitMs, (await timed(() => ask(`${url}/api/health`))).ms);
      await sleep(BETWEEN_PROBES_MS);
    }
  };
  const done = timed(work).finally(() => {
    working = false;
  });
  const [outcome] = await Promise.all([done, probe()]);
  return { ...outcome, waitMs };
}
