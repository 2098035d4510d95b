import { eq } from "drizzle-orm";
import { simulators } from "@/db/schema";
import { DEMO_PACE, simulatedClient } from "../demo/simulated";
import type { Shop } from "../shop";
import { createSimulator, type State, sampleShop } from "../simulator";
import type { Fetch } from "../system/network";

type Home = Pick<Shop, "account" | "store" | "now" | "url" | "timeZone">;

/**
 * A simulated PayPal account, which begins as the sample shop. Except in a `demo`, each change is
 * in the database before its reply goes out, so no action can outlive the record that it refers to.
 */
export async function openStoredSimulator({ account, store, now, url, timeZone }: Home, demo = false) {
  const [row] = await store.read((q) => q.select().from(simulators).where(eq(simulators.account, account)));
  const state: State = row ? JSON.parse(row.state) : sampleShop({ now: now(), timeZone });
  let changes = row ? 0 : 1;
  let saved = 0;
  let saving: Promise<void> | undefined;
  const simulator = createSimulator({
    now,
    state,
    timeZone,
    pagesUrl: `${url}/simulator`,
    ...(demo && DEMO_PACE),
    onChange: () => changes++,
  });

  async function write(): Promise<void> {
    const upTo = changes;
    const set = { state: JSON.stringify(state) };
    await store.tx((q) =>
      q
        .insert(simulators)
        .values({ account, ...set })
        .onConflictDoUpdate({ target: simulators.account, set }),
    );
    saved = upTo;
  }

  /** Calls that arrive during one write share the next. */
  async function save(): Promise<void> {
    for (const needed = changes; saved < needed; await saving) {
      saving ??= write().finally(() => {
        saving = undefined;
      });
    }
  }

  const durably =
    (answer: Fetch): Fetch =>
    (request) =>
      answer(request).finally(save);

  if (!demo) {
    await save();
    Object.assign(simulator, { fetch: durably(simulator.fetch), pages: durably(simulator.pages) });
  }
  return { simulator, paypal: simulatedClient(simulator.fetch, now) };
}
