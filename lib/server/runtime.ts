import type { Store } from "@/db/store";
import { stopTurns } from "../agent/chat";
import type { Model } from "../agent/model";
import { saveCheckpoint } from "../audit/checkpoint";
import { createKeyring, type Keyring } from "../auth/keyring";
import { createDemoClock, type DemoClock } from "../demo/clock";
import type { Visitors } from "../demo/public/visitors";
import { migrateChases } from "../features/invoices/migrate-chases";
import { OPERATIONS } from "../features/operations";
import type { PayPal } from "../paypal/client";
import type { Clock } from "../shared/time";
import type { Shop } from "../shop";
import type { Simulator } from "../simulator";
import { hideFromLogs, log } from "../system/log";
import { accountOf, connectPayPal } from "./account";
import { removeAbandonedScratch } from "./scratch";
import { ConfigurationError, type Settings } from "./settings";
import { loadSecret, openStore } from "./storage";

/** All that a running server holds. This is the one place that wires it together. */
export type Runtime = {
  settings: Settings;
  store: Store;
  now: Clock;
  keyring: Keyring;
  /** In the public demo no caller is let into this one: each has a visitor's. */
  shop: Shop;
  /** Every shop that the worker looks after. */
  shops(): Iterable<Shop>;
  model: Model | undefined;
  simulator: Simulator | undefined;
  /** Started by `paypilot demo`. */
  demo: boolean;
  /** In a demo: the clock of its one shop, which can jump. A visitor has their own. */
  clock: DemoClock | undefined;
  /** Only in the public demo. */
  visitors: Visitors | undefined;
  /** Other machines can reach the port. */
  exposed: boolean;
  stopping: AbortSignal;
  /** Ends what would otherwise go on: event streams and chat turns. */
  windDown(): Promise<void>;
  close(): Promise<void>;
};

export type RuntimeOptions = {
  url: string;
  exposed: boolean;
  /** Answers the chat where the settings name no model. Only the demo has one. */
  fallbackModel?: Model;
  /** Runs before the first request is answered. */
  prepare?(shop: Shop): Promise<void>;
  /** The simulator is not saved, and keeps nobody waiting. */
  demo?: boolean;
  now?: Clock;
};

export async function openRuntime(settings: Settings, options: RuntimeOptions): Promise<Runtime> {
  const { paypal, model, apiKey, approverKey, webhook } = settings;
  if (settings.publicDemo && (paypal || !options.demo)) {
    throw new ConfigurationError([
      'PAYPILOT_PUBLIC_DEMO is for "paypilot demo" alone. Unset it, or run that.',
    ]);
  }
  // Slack's address is its password.
  hideFromLogs(webhook?.url, webhook?.secret, settings.email?.auth?.pass);
  hideFromLogs(paypal?.clientSecret, model?.apiKey, apiKey, approverKey, settings.secret);
  const store = await openStore(settings);
  try {
    removeAbandonedScratch(settings.dataDir);
    return await wire(settings, store, options);
  } catch (error) {
    await store.close();
    throw error;
  }
}

async function wire(settings: Settings, store: Store, options: RuntimeOptions): Promise<Runtime> {
  const { url, exposed, demo = false, now = Date.now } = options;
  const { currency, timeZone, actionTtlMs, policyFile } = settings;
  const secret = await loadSecret(settings, store);
  hideFromLogs(secret);
  const keyring = createKeyring(settings, store, secret, now);
  if (exposed && (await keyring.isKeyless())) refuseOpenDoor(settings);

  const clock = demo ? createDemoClock(now) : undefined;
  const base = {
    ...accountOf(settings.paypal),
    store,
    now: clock?.now ?? now,
    secret,
    url,
    currency,
    timeZone,
    operations: OPERATIONS,
    actionTtlMs,
    policyFile,
  };
  const { paypal, simulator } = await reachPayPal(settings, base, options);
  const shop = { ...base, paypal };
  await migrateChases(shop);
  await options.prepare?.(shop);
  const models = { configured: await configuredModel(settings), fallback: options.fallbackModel };
  const visitors =
    settings.publicDemo &&
    (await import("../demo/public/visitors")).createVisitors(shop, settings.publicDemo, models);
  const stopper = new AbortController();
  return {
    settings,
    store,
    now,
    keyring,
    shop,
    simulator,
    demo,
    clock,
    visitors,
    exposed,
    shops: () => visitors?.busy() ?? [shop],
    model: models.configured ?? models.fallback,
    stopping: stopper.signal,
    async windDown() {
      stopper.abort();
      await Promise.all((visitors?.all() ?? [shop]).map(stopTurns));
    },
    async close() {
      await saveCheckpoint(shop, settings.dataDir).catch((error) =>
        log.error("No checkpoint was saved", { error }),
      );
      await store.close();
    },
  };
}

function refuseOpenDoor({ paypal, allowKeylessRemote }: Settings): void {
  if (!paypal && allowKeylessRemote) return;
  const orDemo = paypal ? "" : " For a demo that anyone may use, set PAYPILOT_ALLOW_UNAUTHENTICATED_DEMO=1.";
  throw new ConfigurationError([
    `PAYPILOT_API_KEY is missing, and other machines could reach this --host. Set it, or run "paypilot keys add".${orDemo}`,
  ]);
}

// The simulator and the model's client are large, so each is loaded only if it is used.

async function reachPayPal(
  settings: Settings,
  shop: Omit<Shop, "paypal">,
  { demo }: RuntimeOptions,
): Promise<{ paypal: PayPal; simulator?: Simulator }> {
  if (settings.paypal) return { paypal: connectPayPal(settings.paypal) };
  const { openStoredSimulator } = await import("./stored-simulator");
  return openStoredSimulator(shop, demo);
}

async function configuredModel({ model }: Settings): Promise<Model | undefined> {
  return model && (await import("../agent/client/create-model")).createModel(model);
}
