import { ProblemError } from "@/lib/shared/problem";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { createSimulator } from "@/lib/simulator";
import { simulatedShop } from "../support/simulated-shop";
import { seededRandom } from "./random";
import { crashableServer } from "./server";

const WAITS_MS = [
  SECOND_MS,
  3 * SECOND_MS,
  20 * SECOND_MS,
  20 * SECOND_MS,
  3 * MINUTE_MS,
  7 * MINUTE_MS,
  11 * MINUTE_MS,
  2 * HOUR_MS,
  9 * HOUR_MS,
];

const FAULTS = [
  ...["lose_reply", "lose_reply", "disconnect", "in_progress", "status_after"].map((kind) => ({
    on: "write",
    kind,
  })),
  ...[401, 403, 422, 429, 500, 503].map((status) => ({ on: "write", kind: "status", status })),
  ...["deny", "fail", "unclaim"].map((kind) => ({ on: "payout.create", kind })),
  ...["decline", "pend"].map((kind) => ({ on: "order.create", kind })),
  { on: "refund", kind: "pend" },
  { on: "write", kind: "status", status: 429, skip: 1, times: 6 },
  { on: "any", kind: "status", status: 503, times: 8 },
  { on: "read", kind: "disconnect", times: 4 },
];

/** PayPal, a bad network and two servers on one database. */
export function createWorld(store, seed, { timeZone = "UTC", clockError = (_server) => 0 } = {}) {
  const random = seededRandom(seed);
  const sim = createSimulator({ now: () => Date.parse("2026-06-15T16:00:00Z"), seed, timeZone });
  const seenBy = (server) => ({
    fetch: sim.fetch,
    settings: sim.settings,
    now: () => sim.now() + clockError(server),
  });
  // A write that the server gave up on, and that reaches PayPal all the same, up to a minute later.
  const stragglers = [];
  let straggledMs = 0;

  function network(request, pass) {
    if (world.calm || request.method === "GET" || request.url.endsWith("/token") || !random.oneIn(25))
      return pass(request);
    world.count("late requests");
    stragglers.push(() => pass(new Request(request, { signal: null })).catch(() => {}));
    throw new TypeError("fetch failed");
  }

  const world = {
    store,
    random,
    sim,
    /** Reads for the people and the checker. It never crashes. */
    observer: simulatedShop(store, sim),
    servers: [0, 1].map((server) =>
      crashableServer(store, seenBy(server), network, () => world.count("crashes")),
    ),
    calm: false,
    /** Orders what the clock cannot, since it stands still between waits. What shares a step was simultaneous. */
    step: 0,
    /** The step of each of PayPal's movements. */
    movedAt: [],
    errors: [],
    tally: {},

    count(what) {
      world.tally[what] = (world.tally[what] ?? 0) + 1;
    },
    endStep() {
      while (world.movedAt.length < sim.movements().length) world.movedAt.push(world.step);
      world.step += 1;
    },
    /** What `job` returns, or undefined if it is refused or its server dies. */
    onAServer: (job) =>
      random.pick(world.servers).run((shop) =>
        job(shop).catch((error) => {
          if (error instanceof ProblemError) world.count(`answer ${error.code}`);
          else world.errors.push(error);
        }),
      ),
    async wait(ms = random.pick(WAITS_MS)) {
      straggledMs += ms;
      if (straggledMs > MINUTE_MS) {
        for (const arrive of stragglers.splice(0)) await arrive();
        straggledMs = 0;
      }
      sim.advance(ms);
    },
    fault() {
      if (sim.faults.pending().length > 3) sim.faults.clear();
      sim.faults.add(random.pick(FAULTS));
    },
    crash: () => random.pick(world.servers).crashAfter(random.below(16)),
  };
  return world;
}
