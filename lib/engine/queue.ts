import { and, asc, eq, lte } from "drizzle-orm";
import pMap from "p-map";
import { actions, requests } from "@/db/schema";
import { type Locked, withLock } from "../audit/chain";
import { readPolicy } from "../policy/source";
import { PAYPILOT } from "../shared/caller";
import { type Problem, ProblemError } from "../shared/problem";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { stopQueued } from "./cancel";
import { claimedColumns, execute, refuseWhilePaused } from "./execute";
import { operationOf } from "./operation";
import { loadRequest } from "./request";
import { type ActionRow, endedUnspent, inBatch, shift, transition } from "./row";
import { evaluateEach } from "./spending";
import { overtaken, staleness } from "./staleness";
import { UNTIL_SETTLED } from "./timing";

/** An approved row keeps its share of the caps until it is sent or stopped. */
export const QUEUED = { status: "queued", countsUntil: UNTIL_SETTLED } as const satisfies Partial<ActionRow>;

const AT_ONCE = 8;
const ROWS_READ = 200;
/** An approval is of what was true that day. */
const QUEUE_LIFE_MS = DAY_MS;
const LONGEST_PAUSE_MS = MINUTE_MS;

/**
 * After it was turned away, how long this server leaves PayPal alone, and how many rows it then sends at
 * once. Any other server finds out for itself.
 */
const pauses = new WeakMap<Shop, { since: number; ms: number; atOnce: number }>();

/** The worker's round: sends the approved rows of batches, oldest first, until none is left or PayPal is busy. */
export async function sendQueued(shop: Shop, signal?: AbortSignal): Promise<void> {
  for (let rows = await nextRows(shop); rows.length > 0; rows = await nextRows(shop)) {
    if (await stopOverdue(shop)) continue;
    if (isPausing(shop) || signal?.aborted) return;
    const atOnce = pauses.get(shop)?.atOnce ?? AT_ONCE;
    let [sent, turnedAway] = [false, false];
    const sendOne = async (row: ActionRow) => {
      if (turnedAway || signal?.aborted) return;
      if (await sendRow(shop, row)) sent = true;
      else turnedAway = true;
    };
    // No failure ends the round while others are in flight, since a stop waits for the round.
    await pMap(rows, sendOne, { concurrency: atOnce, stopOnError: false });
    const lastMs = sent ? 0 : (pauses.get(shop)?.ms ?? 0);
    const ms = turnedAway ? Math.min(Math.max(2 * lastMs, SECOND_MS), LONGEST_PAUSE_MS) : 0;
    pauses.set(shop, {
      since: shop.now(),
      ms,
      atOnce: turnedAway ? Math.ceil(atOnce / 2) : Math.min(2 * atOnce, AT_ONCE),
    });
  }
}

function isPausing(shop: Shop): boolean {
  const pause = pauses.get(shop);
  return pause !== undefined && Math.abs(shop.now() - pause.since) < pause.ms;
}

function nextRows(shop: Shop): Promise<ActionRow[]> {
  return shop.store.read((q) =>
    q
      .select()
      .from(actions)
      .where(and(eq(actions.account, shop.account), eq(actions.status, "queued")))
      .orderBy(asc(actions.seq), asc(actions.rowNumber))
      .limit(ROWS_READ),
  );
}

async function stopOverdue(shop: Shop): Promise<boolean> {
  const at = shop.now();
  const running = and(eq(requests.account, shop.account), eq(requests.status, "executing"));
  const overdue = await shop.store.read((q) =>
    q
      .select()
      .from(requests)
      .where(and(running, lte(requests.decidedAt, at - QUEUE_LIFE_MS))),
  );
  const ending = { by: PAYPILOT.name, at, reason: "It could not be sent within 24 hours of its Confirm." };
  let stopped = 0;
  for (const request of overdue) stopped += await withLock(shop, (tx) => stopQueued(tx, request, ending));
  return stopped > 0;
}

/** False if the row is still queued, since PayPal or the policy could not be had. */
export async function sendRow(shop: Shop, row: ActionRow): Promise<boolean> {
  try {
    const stale = await staleness(shop, row);
    const claimed = await withLock(shop, (tx) => claim(tx, shop, row, stale));
    return !claimed || (await execute(shop, claimed)).status !== "queued";
  } catch (error) {
    if (error instanceof ProblemError) return false;
    throw error;
  }
}

/** Commits the row's first attempt, unless it has been stopped, taken by another server, or may no longer go. */
async function claim(tx: Locked, shop: Shop, row: ActionRow, stale: Problem | undefined) {
  refuseWhilePaused(tx);
  const error = stale ?? (await obstacleTo(tx, shop, row));
  if (!error) return shift(tx, row, { from: ["queued"], set: claimedColumns(shop.now()) });
  const status = operationOf(shop, row.kind).skippable ? (inBatch(row) ? "left_out" : "cancelled") : "failed";
  await transition(tx, row, {
    from: ["queued"],
    set: { ...endedUnspent(status, shop.now()), error },
    entry: {
      event: "action.refused",
      actor: PAYPILOT.name,
      summary: `${row.card.summary}: not sent. ${error.message}`,
      details: { code: error.code },
    },
  });
  return undefined;
}

async function obstacleTo({ q }: Locked, shop: Shop, row: ActionRow): Promise<Problem | undefined> {
  const operation = operationOf(shop, row.kind);
  if (operation.skippable) return overtaken(q, shop, await loadRequest(q, shop, row.requestId), row);
  const spend = operation.spend?.(row.plan);
  if (!spend) return undefined;
  // Its share of the daily cap was set aside with the rest, at the Confirm.
  const [decision] = await evaluateEach(q, shop, await readPolicy(q, shop), [spend], row.requestId);
  return decision?.allowed === false ? decision.refusal : undefined;
}
