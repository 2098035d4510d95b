import { allEntries } from "@/lib/audit/read";
import { verifyChain } from "@/lib/audit/verify";
import { cancel } from "@/lib/engine/cancel";
import { confirm } from "@/lib/engine/confirm";
import { listActions } from "@/lib/engine/queries";
import { resolve } from "@/lib/engine/resolve";
import { savePolicy } from "@/lib/policy/source";
import { ProblemError } from "@/lib/shared/problem";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { createSimulator } from "@/lib/simulator";
import { runTool } from "@/lib/tools/run-tool";
import { AGENT, APPROVER, OWNER, simulatedShop, workOnce } from "../support/simulated-shop";
import { movementsOf } from "./checker";
import { seededRandom } from "./random";
import { requestMaker } from "./requests";
import { POLICY } from "./rules";
import { crashableServer } from "./server";

const MIX = { ask: 40, confirm: 18, cancel: 4, work: 14, wait: 10, fault: 9, crash: 4, record: 1 };

const WAITS_MS = [
  SECOND_MS,
  3 * SECOND_MS,
  20 * SECOND_MS,
  20 * SECOND_MS,
  3 * MINUTE_MS,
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
  { on: "any", kind: "status", status: 503, times: 8 },
  { on: "read", kind: "disconnect", times: 4 },
];

/** One new shop, two servers and `length` random operations. Returns what each side has on record. */
export async function runEpisode(store, seed, length) {
  const random = seededRandom(seed);
  const sim = createSimulator({ now: () => Date.parse("2026-06-15T16:00:00Z"), seed });
  const observer = simulatedShop(store, sim);
  await savePolicy(observer, OWNER, POLICY, { trustAddresses: true });
  const nextRequest = requestMaker(sim, random);

  // The people's own notes, kept apart from PayPilot's: what they saw, and when they pressed what.
  const cards = new Map();
  const errors = [];
  const tally = {};
  const count = (what) => {
    tally[what] = (tally[what] ?? 0) + 1;
  };

  // A write that the server gave up on, and that reaches PayPal all the same, up to a minute later.
  const stragglers = [];
  let calm = false;
  function network(request, pass) {
    if (calm || request.method === "GET" || request.url.endsWith("/token") || !random.oneIn(25))
      return pass(request);
    count("late requests");
    stragglers.push(() => pass(new Request(request, { signal: null })).catch(() => {}));
    throw new TypeError("fetch failed");
  }
  let straggledMs = 0;
  async function wait(ms) {
    straggledMs += ms;
    if (straggledMs > MINUTE_MS) {
      for (const arrive of stragglers.splice(0)) await arrive();
      straggledMs = 0;
    }
    sim.advance(ms);
  }

  const servers = [0, 1].map(() => crashableServer(store, sim, network, () => count("crashes")));
  const onAServer = (job) =>
    random.pick(servers).run((shop) =>
      job(shop).catch((error) => {
        if (error instanceof ProblemError) count(`answer ${error.code}`);
        else errors.push(error);
      }),
    );
  /** Mostly one that still waits, and now and then one that was decided or has run out. */
  function recentCard() {
    const parked = [...cards.values()].filter(({ action }) => action.status === "pending").slice(-6);
    const open = parked.filter(
      ({ action, confirms }) => confirms.length === 0 && Date.parse(action.expires_at) > sim.now(),
    );
    const choices = open.length > 0 && !random.oneIn(4) ? open : parked;
    return choices.length > 0 ? random.pick(choices) : undefined;
  }

  const operations = {
    async ask() {
      const [tool, args] = nextRequest();
      const origin = { caller: AGENT, channel: random.pick(["http", "mcp"]) };
      const { action, error, repeated } =
        (await onAServer((shop) => runTool(shop, origin, tool, args)))?.call ?? {};
      if (error?.code === "internal_error") errors.push(error);
      if (error || repeated) count(repeated ? "repeats" : `answer ${error.code}`);
      if (action && !cards.has(action.action_id))
        cards.set(action.action_id, { action, asked: repeated ? undefined : args, confirms: [] });
    },
    async confirm() {
      const card = recentCard();
      if (!card) return;
      const caller = random.oneIn(12) ? AGENT : APPROVER;
      const acknowledge = random.oneIn(4) ? [] : ["possible_duplicate"];
      card.confirms.push({ at: sim.now(), role: caller.role, acknowledge });
      const press = () => onAServer((shop) => confirm(shop, caller, card.action.action_id, acknowledge));
      await Promise.all(Array.from({ length: 1 + random.below(3) }, press));
    },
    async cancel() {
      const card = recentCard();
      if (card && (await onAServer((shop) => cancel(shop, APPROVER, card.action.action_id))))
        card.cancelled = true;
    },
    work: () => onAServer(workOnce),
    wait: () => wait(random.pick(WAITS_MS)),
    fault() {
      if (sim.faults.pending().length > 3) sim.faults.clear();
      sim.faults.add(random.pick(FAULTS));
    },
    crash: () => random.pick(servers).crashAfter(random.below(16)),
    /** A person looks in PayPal for what was handed over, and records the truth. */
    async record() {
      const { actions } = await listActions(observer, { status: "unknown" });
      for (const action of actions.filter(({ unsettled }) => unsettled.handed_over)) {
        const happened = movementsOf(action, sim).some(({ undone }) => !undone);
        const job = (shop) =>
          resolve(shop, APPROVER, action.action_id, happened ? "succeeded" : "failed", "Looked");
        if (await onAServer(job)) count("recorded by a person");
      }
    },
  };

  for (let done = 0; done < length; ) {
    const together = Array.from({ length: Math.min(1 + random.below(3), length - done) }, () =>
      random.weighted(MIX),
    );
    done += together.length;
    for (const name of together) count(name);
    // Time and a person's look at PayPal come between calls, since no call lasts for hours.
    const between = (name) => name === "wait" || name === "record";
    await Promise.all(together.filter((name) => !between(name)).map((name) => operations[name]()));
    for (const name of together.filter(between)) await operations[name]();
  }

  // The faults end, and the worker gets its hour and more.
  calm = true;
  sim.faults.clear();
  for (const ms of [2 * MINUTE_MS, MINUTE_MS, HOUR_MS, 4 * HOUR_MS, 10 * MINUTE_MS]) {
    await wait(ms);
    await workOnce(observer);
  }

  const { actions } = await listActions(observer, { limit: length });
  const entries = [];
  for await (const entry of allEntries(observer)) entries.push(entry);
  return { sim, cards, actions, entries, verdict: await verifyChain(observer), errors, tally };
}
