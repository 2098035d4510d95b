import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { confirm } from "@/lib/engine/confirm";
import { getAction, listRows } from "@/lib/engine/queries";
import { savePolicy } from "@/lib/policy/source";
import { createSimulator, sampleShop } from "@/lib/simulator";
import { runTool } from "@/lib/tools/run-tool";
import { APPROVER, OWNER, simulatedShop, workOnce } from "./simulated-shop";
import { testStore } from "./store";

export { AGENT, APPROVER, OWNER } from "./simulated-shop";

/** A Monday afternoon. The clock stands still there until a test moves it. */
export const START = Date.parse("2026-06-15T16:00:00Z");

/**
 * A real database, the real client and a simulated PayPal. `sample` fills the account and, unless `policy`
 * is given, sets the sample policy. `simulator` holds options for the simulator; the rest go to the shop.
 */
export async function testShop({
  sample = false,
  policy = sample ? SAMPLE_POLICY : undefined,
  start = START,
  timeZone = "UTC",
  simulator = {},
  ...overrides
} = {}) {
  const state = sample ? sampleShop({ now: start, timeZone }) : undefined;
  const sim = createSimulator({ now: () => start, state, timeZone, ...simulator });
  const shop = simulatedShop(await testStore(), sim, overrides);
  if (policy) await savePolicy(shop, OWNER, { version: 1, ...policy }, { trustAddresses: true });
  const idOf = (subject) => subject.action?.action_id ?? subject.action_id ?? whyNoAction(subject);
  return {
    shop,
    sim,
    /** Calls a tool, as the owner over HTTP unless `origin` says otherwise. */
    call: async (name, args = {}, origin = {}) =>
      (await runTool(shop, { caller: OWNER, channel: "http", ...origin }, name, args)).call,
    /** Each of these takes an action, or the call that made it. */
    confirm: async (subject, acknowledge = [], caller = APPROVER) =>
      confirm(shop, caller, idOf(subject), acknowledge),
    reload: async (subject) => getAction(shop, idOf(subject)),
    rows: async (subject) => (await listRows(shop, idOf(subject))).rows,
    advance: (ms) => sim.advance(ms),
    /** Lets `ms` pass, then runs the worker once. */
    async work(ms = 0) {
      sim.advance(ms);
      const { store } = shop;
      // A fault hits the nth call, and on PostgreSQL the rows of a batch would race for that place.
      if (store.dialect === "postgres" && sim.faults.pending().length > 0) shop.store = inOrder(store);
      await workOnce(shop).finally(() => {
        shop.store = store;
      });
    },
  };
}

function inOrder(store) {
  let last = Promise.resolve();
  const queued = (run) => (work) => {
    const result = last.then(() => run(work));
    last = result.catch(() => {});
    return result;
  };
  return { ...store, read: queued(store.read), tx: queued(store.tx) };
}

function whyNoAction(call) {
  throw new Error(`This call made no action: ${JSON.stringify(call.error ?? call)}`);
}
