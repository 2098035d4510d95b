import { randomUUID } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, eq, gt, inArray, lt } from "drizzle-orm";
import { bookDays } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { EntryKind, TimeRange } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { slicesOf } from "../answers/slices";
import { total } from "../answers/sums";
import { singleFlight } from "../together";

// Sums by customer or item cannot be stored by day, since they would be as many as the rows, and no index
// finds a part of a word. So what such a question needs of each UTC day is read once and stays in memory,
// for as long as that day's mark in the database stands.

const DAYS_A_READ = 31;
const ROWS_A_TURN = 10_000;

/** `count` is of the rows that totals include. */
type MarkedDay = { kind: EntryKind; startsAt: number; mark: number; count: number };

type KeptDay<Row> = MarkedDay & { rows: Row[] };

/** Reads a slice of one kind, and adds what is to be kept of each entry to the rows of its day. */
type Reader<Row> = (
  q: Queries,
  wanted: { shop: Shop; kind: EntryKind; slice: TimeRange },
  rowsAt: (at: number) => Row[],
) => Promise<void>;

const keyOf = ({ kind, startsAt }: MarkedDay) => `${kind} ${startsAt}`;

/** Gives a function, for one account, that returns every UTC day that a span touches: by kind, oldest first. */
export function keptByDay<Row>(reader: Reader<Row>) {
  const kept = new Map<string, KeptDay<Row>>();
  const name = randomUUID();
  return async (shop: Shop, span: TimeRange, kinds: readonly EntryKind[]): Promise<KeptDay<Row>[]> => {
    const days = await markedDays(shop, span, kinds);
    // Taken as they are read, since a slower question could put an older day back meanwhile.
    const found = new Map(days.map((day) => [keyOf(day), kept.get(keyOf(day))]));
    for (const run of runsOf(days.filter((day) => found.get(keyOf(day))?.mark !== day.mark))) {
      for (const day of await singleFlight(shop, name + JSON.stringify(run), () => read(shop, reader, run))) {
        kept.set(keyOf(day), day);
        found.set(keyOf(day), day);
      }
    }
    return [...found.values()].flatMap((day) => day ?? []);
  };
}

function markedDays(shop: Shop, span: TimeRange, kinds: readonly EntryKind[]): Promise<MarkedDay[]> {
  const { account, kind, startsAt, mark, count } = bookDays;
  const within = and(gt(startsAt, span.from - DAY_MS), lt(startsAt, span.to));
  return shop.store.read((q) =>
    q
      .select({ kind, startsAt, mark: total(mark), count: total(count) })
      .from(bookDays)
      .where(and(eq(account, shop.account), within, inArray(kind, [...kinds])))
      .groupBy(startsAt, kind)
      .orderBy(kind, startsAt),
  );
}

/** Days of one kind that are near enough to be read together. */
function runsOf(days: MarkedDay[]): MarkedDay[][] {
  const runs: MarkedDay[][] = [];
  for (const day of days) {
    const run = runs.at(-1);
    const first = run?.[0];
    if (first?.kind === day.kind && day.startsAt - first.startsAt < DAYS_A_READ * DAY_MS) run?.push(day);
    else runs.push([day]);
  }
  return runs;
}

/** The marks were read first, so a change meanwhile only has the days read again. */
async function read<Row>(shop: Shop, reader: Reader<Row>, run: MarkedDay[]): Promise<KeptDay<Row>[]> {
  const { kind, startsAt: from } = run[0] as MarkedDay;
  const days = new Map(run.map((day): [number, KeptDay<Row>] => [day.startsAt, { ...day, rows: [] }]));
  const rowsAt = (at: number) => days.get(at - (at % DAY_MS))?.rows ?? [];
  for (const slice of await slicesOf(shop, { from, to: Math.max(...days.keys()) + DAY_MS }, [kind])) {
    await shop.store.read((q) => reader(q, { shop, kind, slice }, rowsAt));
    await letOthersRun();
  }
  return [...days.values()];
}

/** Goes through days of rows, and lets other requests in between. */
export async function visit<Day extends { rows: unknown[] }>(
  days: Day[],
  each: (day: Day) => void,
): Promise<void> {
  let seen = 0;
  for (const day of days) {
    each(day);
    seen += day.rows.length;
    if (seen < ROWS_A_TURN) continue;
    seen = 0;
    await letOthersRun();
  }
}

/** Gives a function that returns one copy of each text, since repeats would be most of what is kept. */
export function textSharer(): (text: string) => string {
  const texts = new Map<string, string>();
  return (text) => texts.get(text) ?? (texts.set(text, text) && text);
}
