import { randomUUID } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import { eq, getTableColumns, getTableName, is, sql } from "drizzle-orm";
import { type SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import * as schema from "@/db/schema";
import type { Store } from "@/db/store";
import { fillBooks } from "../../books/sync";
import { fail } from "../../shared/problem";
import { MINUTE_MS, SECOND_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { createSimulator, type FaultRequest, type Simulator, type State, sampleShop } from "../../simulator";
import { createDemoClock } from "../clock";
import { seedSamplePolicy } from "../sample-policy";
import { seedSampleSchedules } from "../sample-schedules";
import { DEMO_PACE, simulatedClient } from "../simulated";

const PACK_AFTER_MS = 3 * SECOND_MS;
// A copy's books are no older than those of any other shop.
const SAMPLE_LIFE_MS = MINUTE_MS;

// Found, not listed, so that a table added later cannot be left behind.
const OWNED_TABLES = Object.values<unknown>(schema).filter(
  (table): table is SQLiteTable & { account: SQLiteColumn } => is(table, SQLiteTable) && "account" in table,
);
const BOOK_TABLES = OWNED_TABLES.filter((table) => getTableName(table).startsWith("book_"));

export type VisitorShop = ReturnType<typeof createShop>;

function shopGone(): never {
  fail("shop_closed", "This sample shop has been reset, or has closed.");
}

/** Reading the sample's books from the simulator costs far more than copying them, so shops share the work. */
export function shopMaker(base: Shop): () => Promise<VisitorShop> {
  let latest: { madeAt: number; sample: Promise<VisitorShop> } | undefined;

  async function makeSample(previous: Promise<VisitorShop> | undefined): Promise<VisitorShop> {
    const sample = createShop(base, pack(sampleShop({ now: base.now(), timeZone: base.timeZone })));
    await orClose(sample, fillBooks(sample.shop));
    await previous?.then((old) => old.close()).catch(() => {});
    return sample;
  }

  return async () => {
    if (!latest || base.now() - latest.madeAt >= SAMPLE_LIFE_MS)
      latest = { madeAt: base.now(), sample: makeSample(latest?.sample) };
    const sample = await latest.sample.catch((error) => {
      latest = undefined;
      throw error;
    });
    const made = createShop(base, sample.packed());
    await orClose(
      made,
      Promise.all([
        copyBooks(sample.shop, made.shop),
        seedSamplePolicy(made.shop),
        seedSampleSchedules(made.shop),
      ]),
    );
    return made;
  };
}

function orClose({ close }: VisitorShop, filling: Promise<unknown>): Promise<unknown> {
  return filling.catch((error) => close().finally(() => Promise.reject(error)));
}

function copyBooks(from: Shop, to: Shop): Promise<void> {
  return to.store.tx(async (q) => {
    for (const table of BOOK_TABLES) {
      const columns = { ...getTableColumns(table), account: sql`${to.account}`.as("account") };
      await q.insert(table).select(q.select(columns).from(table).where(eq(table.account, from.account)));
    }
  });
}

const pack = (state: State) => Buffer.from(deflateSync(JSON.stringify(state), { level: 1 }));

/** An account of its own, with a simulator that is kept compressed while nobody calls it. */
function createShop(base: Shop, initial: Buffer) {
  const { timeZone } = base;
  const clock = createDemoClock(base.now);
  const { now } = clock;
  const account = `visitor:${randomUUID()}`;
  let state = initial;
  let faults: readonly FaultRequest[] = [];
  let awake: Simulator | undefined;
  let usedAt = 0;
  let writes = 0;
  let closed = false;

  function simulator(): Simulator {
    usedAt = base.now();
    // Its log of calls is for tests, and would grow for as long as a visitor kept it awake.
    awake?.requests.splice(0);
    if (awake) return awake;
    const pagesUrl = `${base.url}/simulator`;
    const unpacked: State = JSON.parse(inflateSync(state).toString());
    awake = createSimulator({ ...DEMO_PACE, now, timeZone, pagesUrl, state: unpacked });
    for (const fault of faults) awake.faults.add(fault);
    return awake;
  }

  function packed(): Buffer {
    if (awake) [state, faults, awake] = [pack(awake.state), awake.faults.pending(), undefined];
    return state;
  }

  // Work that is still under way when the shop closes must not leave rows behind.
  const store: Store = {
    ...base.store,
    read: async (work) => (closed ? shopGone() : base.store.read(work)),
    tx: async (work) => (closed ? shopGone() : base.store.tx(work).finally(() => writes++)),
    // Statistics taken among few shops would have the planner read everybody's rows.
    analyze: async () => {},
  };
  const paypal = simulatedClient((request) => simulator().fetch(request), now);

  return {
    shop: { ...base, account, store, paypal, now } as Shop,
    clock,
    /** Use it at once: one that is kept may be packed away meanwhile. */
    simulator,
    packed,
    writes: () => writes,
    packIfUnused(): void {
      if (base.now() - usedAt >= PACK_AFTER_MS) packed();
    },
    /** Deletes every row. */
    close(): Promise<void> {
      closed = true;
      return base.store.tx(async (q) => {
        for (const table of OWNED_TABLES) await q.delete(table).where(eq(table.account, account));
        await q.delete(schema.accounts).where(eq(schema.accounts.id, account));
      });
    },
  };
}
