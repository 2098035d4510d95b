import { catchUp } from "./account/timers";
import type { Credentials } from "./api/oauth";
import { eventOf, sign, type WebhookEvent } from "./api/webhooks";
import { HOUR, SECOND, wholeSecond } from "./calendar";
import { createFaults } from "./faults";
import { createGiven, type Given } from "./fixtures/given";
import { createGateway, type LoggedRequest } from "./gateway";
import { createPages } from "./pages/pages";
import { emptyState, type State } from "./state";
import type { Settings, World } from "./world";

export const DEFAULT_PAGES_URL = "http://127.0.0.1/simulator";
const MAX_KEPT_EVENTS = 500;

export type SimulatorOptions = Partial<Settings> & {
  /** The clock that `advance` adds to. */
  now?: () => number;
  /** A saved account, which is then changed in place. Without one, the account is empty. */
  state?: State;
  seed?: number;
  /** Called after each change, and before its reply is sent. */
  onChange?: (state: State) => void;
  onWebhook?: (event: WebhookEvent) => void;
  latencyMs?: number;
  credentials?: Credentials;
};

export type Simulator = ReturnType<typeof createSimulator>;

export function createSimulator(options: SimulatorOptions = {}) {
  const { now: clock = Date.now, state = emptyState(options.seed), latencyMs = 0, credentials } = options;
  if (state.version !== 1)
    throw new Error("This simulated account was saved by a later version of PayPilot.");
  const settings: Settings = {
    timeZone: options.timeZone ?? "UTC",
    pagesUrl: options.pagesUrl?.replace(/\/$/, "") ?? DEFAULT_PAGES_URL,
    reportingLagMs: options.reportingLagMs ?? 3 * HOUR,
    payoutDelayMs: options.payoutDelayMs ?? 30 * SECOND,
  };
  const now = () => clock() + state.clockOffsetMs;
  const faults = createFaults();
  const requests: LoggedRequest[] = [];
  const events: WebhookEvent[] = [];
  const unannounced: Parameters<World["emit"]>[] = [];

  const snapshot = (): World => ({
    ...settings,
    state,
    now: wholeSecond(now()),
    emit: (...event) => unannounced.push(event),
  });

  /** Events wait until the change is whole, so that none shows it half done. */
  function changed(): void {
    const fresh = unannounced.splice(0).map((event) => eventOf(snapshot(), ...event));
    events.push(...fresh.slice(-MAX_KEPT_EVENTS));
    events.splice(0, events.length - MAX_KEPT_EVENTS);
    options.onChange?.(state);
    for (const event of fresh) options.onWebhook?.(event);
  }

  function currentWorld(): World {
    const world = snapshot();
    if (catchUp(world)) changed();
    return world;
  }

  function committing<Args extends unknown[], Result>(act: (...args: Args) => Result) {
    return (...args: Args): Result => {
      const result = act(...args);
      catchUp(snapshot());
      changed();
      return result;
    };
  }

  const given = Object.entries(createGiven(currentWorld)).map(([name, act]) => [
    name,
    committing<never, unknown>(act),
  ]);

  return {
    /** PayPal's API, whatever host the request names. */
    fetch: createGateway({ currentWorld, changed, faults, requests, latencyMs, credentials }),
    pages: createPages(currentWorld, changed),
    settings,
    now,
    advance: committing((ms: number) => {
      if (!Number.isFinite(ms) || ms < 0) throw new RangeError("The simulator's clock only goes forward.");
      state.clockOffsetMs += ms;
    }),
    get state(): State {
      return currentWorld().state;
    },
    given: Object.fromEntries(given) as Given,
    faults: {
      add: faults.add,
      clear: faults.clear,
      pending: faults.pending,
      release: faults.release,
      expireTokens: committing(() => {
        state.tokenGeneration += 1;
      }),
    },
    /** The latest calls, oldest first. */
    requests,
    /** What API calls did with money. It is written as they act, not read back from their replies. */
    movements: () => [...state.movements],
    /** Every row that Transaction Search has or will have, whoever caused it. */
    ledger: () => [...currentWorld().state.ledger],
    /** What API calls had PayPal email to customers. */
    emails: () => [...currentWorld().state.emails],
    webhookEvents(): WebhookEvent[] {
      currentWorld();
      return [...events];
    },
    signWebhook: (body: string) => sign(snapshot(), body),
  };
}
