import { and, eq, gt, inArray, lt } from "drizzle-orm";
import { bookDays } from "@/db/schema";
import type { Store } from "@/db/store";
import type { EntryKind, TimeRange } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { movedIn } from "../answers/slices";
import { total } from "../answers/sums";
import { singleFlight } from "../together";
import { movementsOf } from "./from-ledger";
import { type Movement, type Posting, type Postings, postingMaker } from "./posting";

// Sums by customer or item cannot be kept by day, since they would be as many as the rows. So each UTC day's
// postings are worked out once and stay in memory, for as long as that day's mark in the database stands.

// Only the public demo has more than one account.
const ACCOUNTS_KEPT = 50;
const DAYS_A_READ = 31;

type MarkedDay = { kind: EntryKind; startsAt: number; mark: number };
type Memory = {
  days: Map<string, Postings & { mark: number }>;
  post: ReturnType<typeof postingMaker>;
};

const memories = new WeakMap<Store, Map<string, Memory>>();

const keyOf = ({ kind, startsAt }: MarkedDay) => `${kind} ${startsAt}`;

/** The postings of every UTC day that `span` touches. Their own days say which of them it holds. */
export async function ledgerPostings(
  shop: Shop,
  span: TimeRange,
  kinds: readonly EntryKind[],
): Promise<Postings[]> {
  const memory = memoryOf(shop);
  const days = await markedDays(shop, span, kinds);
  const runs: MarkedDay[][] = [];
  for (const day of days.filter((each) => memory.days.get(keyOf(each))?.mark !== each.mark)) {
    const run = runs.at(-1);
    const first = run?.[0];
    if (first?.kind === day.kind && day.startsAt - first.startsAt < DAYS_A_READ * DAY_MS) run?.push(day);
    else runs.push([day]);
  }
  // Taken as they are read, since a slower report could put an older day back meanwhile.
  const found = new Map(days.map((day) => [keyOf(day), memory.days.get(keyOf(day))]));
  for (const run of runs) {
    for (const [key, day] of await singleFlight(shop, JSON.stringify(run), () => read(shop, memory, run))) {
      memory.days.set(key, day);
      found.set(key, day);
    }
  }
  return [...found.values()].flatMap((day) => day ?? []);
}

function markedDays(shop: Shop, span: TimeRange, kinds: readonly EntryKind[]): Promise<MarkedDay[]> {
  const { account, kind, startsAt, mark } = bookDays;
  const within = and(gt(startsAt, span.from - DAY_MS), lt(startsAt, span.to));
  return shop.store.read((q) =>
    q
      .select({ kind, startsAt, mark: total(mark) })
      .from(bookDays)
      .where(and(eq(account, shop.account), within, inArray(kind, [...kinds])))
      .groupBy(startsAt, kind)
      .orderBy(kind, startsAt),
  );
}

/** Days of one kind. Their marks were read first, so a change meanwhile only has them read again. */
async function read(shop: Shop, { post }: Memory, run: MarkedDay[]): Promise<Memory["days"]> {
  const { kind, startsAt: from } = run[0] as MarkedDay;
  const byDay = new Map(run.map(({ startsAt }): [number, Posting[]] => [startsAt, []]));
  for await (const entries of movedIn(shop, { from, to: Math.max(...byDay.keys()) + DAY_MS }, [kind])) {
    const movements = await shop.store.read((q) => movementsOf(q, shop, entries));
    for (const [n, { at }] of entries.entries())
      byDay.get(at - (at % DAY_MS))?.push(...post(movements[n] as Movement));
  }
  return new Map(
    run.map((day) => [
      keyOf(day),
      { kind, offline: false, mark: day.mark, postings: byDay.get(day.startsAt) ?? [] },
    ]),
  );
}

function memoryOf({ store, account, timeZone }: Shop): Memory {
  const accounts = memories.get(store) ?? new Map<string, Memory>();
  const key = `${account} ${timeZone}`;
  const memory = accounts.get(key) ?? { days: new Map(), post: postingMaker() };
  accounts.delete(key);
  memories.set(store, accounts.set(key, memory));
  for (const unused of [...accounts.keys()].slice(0, -ACCOUNTS_KEPT)) accounts.delete(unused);
  return memory;
}
