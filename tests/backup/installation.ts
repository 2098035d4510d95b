import { join } from "node:path";
import { onTestFinished } from "vitest";
import { backUp } from "@/lib/backup/backup";
import { restore } from "@/lib/backup/restore";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { confirm } from "@/lib/engine/confirm";
import { proposeBatch } from "@/lib/engine/propose-batch";
import { payout } from "@/lib/features/payouts/operations/payout";
import { savePolicy } from "@/lib/policy/source";
import { loadSecret, openStore } from "@/lib/server/storage";
import { createSimulator } from "@/lib/simulator";
import { runTool } from "@/lib/tools/run-tool";
import { START } from "../support/shop";
import { OWNER, simulatedShop, workOnce } from "../support/simulated-shop";
import { scratchFolder, scratchPostgres } from "../support/store";

/** The settings of an empty place for data: PostgreSQL where the run has one. */
export async function emptyPlace({ postgres = Boolean(process.env.TEST_DATABASE_URL) } = {}) {
  const dataDir = scratchFolder();
  return postgres
    ? { dataDir, databaseUrl: await scratchPostgres(), secret: "a shared secret" }
    : { dataDir };
}

/** A shop whose database can be backed up and restored, beside a PayPal that goes on as it was. */
export async function installation({ policy = SAMPLE_POLICY, simulator = {}, ...settings } = {}) {
  const newPlace = async () => ({ ...(await emptyPlace()), ...settings });
  const sim = createSimulator({ now: () => START, reportingLagMs: 0, payoutDelayMs: 0, ...simulator });
  const it = {
    sim,
    settings: await newPlace(),
    shop: undefined,
    async open() {
      const store = await openStore(it.settings);
      it.shop = simulatedShop(store, sim, { secret: await loadSecret(it.settings, store) });
    },
    close: () => it.shop.store.close().catch(() => {}),
    call: async (name, args) => (await runTool(it.shop, { caller: OWNER, channel: "http" }, name, args)).call,
    confirm: ({ action }, acknowledge) => confirm(it.shop, OWNER, action.action_id, acknowledge),
    /** Asks for something and, if it waits, confirms it. */
    async send(name, args) {
      const call = await it.call(name, args);
      return call.action.status === "pending" ? it.confirm(call) : call.action;
    },
    /** Parks a batch of payouts, each "dollars [deal]" to `vendor`. */
    batch(vendor, list) {
      const rows = list.map((line, index) => {
        const [dollars, deal] = line.split(" ");
        const plan = { vendor, amount: { minor: dollars * 100, currency: "USD" }, deal };
        return { row: index + 1, target: vendor.email, reference: deal, prepared: { plan } };
      });
      return proposeBatch(it.shop, { caller: OWNER, channel: "http" }, "batch_create", {
        operation: payout,
        rows,
      });
    },
    async work(ms) {
      sim.advance(ms);
      await workOnce(it.shop);
    },
    async backUp(file = join(scratchFolder(), "shop.backup")) {
      await backUp({ ...it.shop, settings: it.settings }, file, sim.now());
      sim.advance(1000);
      return file;
    },
    /** With `lost`, the database is gone, and the backup goes into a new one. */
    async restore(file, { lost = false } = {}) {
      await it.close();
      sim.advance(1000);
      if (lost) it.settings = await newPlace();
      const restored = await restore(it.settings, file, { replace: !lost, now: sim.now() });
      await it.open();
      return restored;
    },
  };
  await it.open();
  onTestFinished(it.close);
  await savePolicy(it.shop, OWNER, { version: 1, ...policy }, { trustAddresses: true });
  return it;
}
