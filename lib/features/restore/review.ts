import { and, eq, isNotNull } from "drizzle-orm";
import { accounts } from "@/db/schema";
import { type Locked, withLock } from "@/lib/audit/chain";
import { reinstateKeys, revokeKey, suspendedKeys } from "@/lib/auth/keys";
import { fromTransaction } from "@/lib/books/copy/entries";
import { ifFeatureEnabled, isLacking, loadParts } from "@/lib/books/parts";
import type { Transaction } from "@/lib/paypal/reporting";
import type { SpendKind } from "@/lib/policy/document";
import { currentPolicy } from "@/lib/policy/source";
import { type Caller, PAYPILOT, type Role, requireRole } from "@/lib/shared/caller";
import { type Amount, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import type { EntryKind } from "@/lib/shared/stored-books";
import { DAY_MS, iso, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { actionFor, isForgotten, recover } from "./recover";
import { labelledAction, type ReportedSpend, spendOf } from "./spends";

export type Movement = {
  id: string;
  at: string;
  kind: EntryKind | "hold";
  status: Transaction["status"];
  /** Signed as it moves the balance. */
  amount: Amount;
  counterparty?: string;
  counts_as?: SpendKind;
  deal?: string;
  /** A payout's address, if the policy does not have it: the policy may have lost an edit. */
  unlisted_address?: string;
};

export type Review = {
  backup_at: string;
  restored_at: string;
  /** Absent if the account has no Transaction Search. */
  reported_until?: string;
  /** Whether PayPal's reporting reaches the restore. */
  complete: boolean;
  /** What the database had lost, and will count toward caps and deals. Newest first. */
  counted: Movement[];
  /** The newest of the rest, and how many of those there are. */
  others: Movement[];
  other_count: number;
  /** The backup's keys that may have been revoked since. Resuming puts back those that it does not revoke. */
  suspended_keys: { name: string; role: Role }[];
};

type Gap = { from: number; until: number; paused: boolean; warnsUntil: number | null };
type Report = { rows: Transaction[]; spends: ReportedSpend[]; reportedUntil: number };

/** For clocks that differ, and for a payout that PayPal had accepted and not yet made. */
const MARGIN_MS = 10 * MINUTE_MS;
const OTHERS_SHOWN = 200;
/** After this long without a report, all that the database forgot has left the daily caps. */
const REFUSED_FOR_MS = DAY_MS;

/** What PayPal did since the backup. Undefined unless sending is paused. It changes nothing. */
export async function reviewRestore(shop: Shop): Promise<Review | undefined> {
  const gap = await gapOf(shop);
  if (!gap?.paused) return undefined;
  const report = await readReport(shop, gap);
  const lost = new Map<string, ReportedSpend>();
  for (const spend of report?.spends ?? []) {
    const { id, known } = await shop.store.read((q) => actionFor(q, shop, spend));
    if (!lost.has(id) && isForgotten(spend, known)) lost.set(id, spend);
  }
  const counted = new Set([...lost.values()].map(({ row }) => row));
  const others = report?.rows.filter((row) => row.at >= gap.from && !counted.has(row) && isOfNote(row)) ?? [];
  return {
    backup_at: iso(gap.from),
    restored_at: iso(gap.until),
    reported_until: report && iso(report.reportedUntil),
    complete: reaches(report, gap),
    counted: [...lost.values()].reverse().map((spend) => toMovement(spend.row, spend)),
    others: others
      .slice(-OTHERS_SHOWN)
      .reverse()
      .map((row) => toMovement(row)),
    other_count: others.length,
    suspended_keys: (await shop.store.read(suspendedKeys)).map(({ name, role }) => ({ name, role })),
  };
}

/** The owner has seen the list. What it holds goes on record in the transaction that ends the pause. */
export async function resumeSending(
  shop: Shop,
  caller: Caller,
  acknowledge: string[] = [],
  revoke: string[] = [],
): Promise<void> {
  requireRole(caller, "owner");
  const gap = await gapOf(shop);
  if (!gap?.paused) notPaused();
  const report = await readReport(shop, gap);
  const complete = reaches(report, gap);
  if (!complete && !acknowledge.includes("incomplete")) {
    const message =
      "PayPal's reporting does not reach the restore, so the list may lack payments. Look at the account's Activity in PayPal, and acknowledge this.";
    fail("needs_acknowledgement", message, { acknowledge: ["incomplete"] });
  }
  await withLock(shop, async (tx) => {
    if (tx.pausedSince === null) notPaused();
    const reach = report ? `PayPal had reported up to ${iso(report.reportedUntil)}` : "PayPal gave no list";
    for (const name of revoke) await revokeKey(tx.q, name, { by: caller.name, at: shop.now() });
    const reinstated = (await suspendedKeys(tx.q)).map(({ name }) => name);
    await reinstateKeys(tx.q);
    await tx.log({
      event: "restore.reviewed",
      actor: caller.name,
      summary: `${caller.name} reviewed what happened since the backup, and resumed sending. ${reach}.${reinstated.length > 0 ? ` Keys in force again: ${reinstated.join(", ")}.` : ""}`,
      details: { complete, reinstated },
    });
    // With no list to wait for, the owner's word ends the warning. It is back as soon as PayPal reports.
    await setGap(tx, shop, { pausedSince: null, gapWarnsUntil: 0 });
    if (report) await record(tx, shop, gap, report);
  });
}

/** The worker's round. Reporting lags by hours, so the owner may have resumed before it told everything. */
export async function closeGap(shop: Shop): Promise<void> {
  const gap = await gapOf(shop);
  if (!gap || gap.paused) return;
  // Of an account without Transaction Search, the books ask often enough whether it has come.
  const longRefused = shop.now() > Math.max(gap.until + REFUSED_FOR_MS, gap.warnsUntil ?? Infinity);
  if (longRefused && isLacking((await loadParts(shop)).payments.error)) return;
  const report = await readReport(shop, gap);
  // A refusal may be brief, so it never ends the watch.
  if (report) await withLock(shop, (tx) => record(tx, shop, gap, report));
  else if (gap.warnsUntil === null)
    await withLock(shop, (tx) => setGap(tx, shop, { gapWarnsUntil: shop.now() + REFUSED_FOR_MS }));
}

async function record(tx: Locked, shop: Shop, gap: Gap, report: Report): Promise<void> {
  for (const spend of report.spends) await recover(tx, shop, spend);
  const ended = report.reportedUntil >= gap.until + MARGIN_MS;
  const wasOpen = await setGap(tx, shop, {
    gapWarnsUntil: null,
    ...(ended && { gapFrom: null, gapUntil: null }),
  });
  const summary = "All that PayPal reports of the time since the backup is on record.";
  if (ended && wasOpen) await tx.log({ event: "restore.completed", actor: PAYPILOT.name, summary });
}

/** False if another server has closed the gap meanwhile. */
async function setGap(
  { q }: Locked,
  shop: Shop,
  set: Partial<typeof accounts.$inferSelect>,
): Promise<boolean> {
  const open = and(eq(accounts.id, shop.account), isNotNull(accounts.gapFrom));
  return (await q.update(accounts).set(set).where(open).returning({ id: accounts.id })).length > 0;
}

async function gapOf({ store, account }: Shop): Promise<Gap | undefined> {
  const [row] = await store.read((q) => q.select().from(accounts).where(eq(accounts.id, account)));
  if (!row || row.gapFrom === null || row.gapUntil === null) return undefined;
  // PayPal's times are whole seconds.
  const from = row.gapFrom - (row.gapFrom % SECOND_MS);
  return { from, until: row.gapUntil, paused: row.pausedSince !== null, warnsUntil: row.gapWarnsUntil };
}

function readReport(shop: Shop, gap: Gap): Promise<Report | undefined> {
  const read = async () => {
    const span = { from: gap.from - MARGIN_MS, to: shop.now(), includeNonBalance: true };
    const rows: Transaction[] = [];
    let reportedUntil = shop.now();
    for await (const page of shop.paypal.reporting.transactions(span)) {
      rows.push(...page.rows);
      reportedUntil = Math.min(reportedUntil, page.reportedUntil);
    }
    rows.sort((a, b) => a.at - b.at);
    // A label says whether a row is on record. Without one, only its time can.
    const suspects = rows.filter((row) => labelledAction(row) || (row.at >= gap.from && row.at <= gap.until));
    const { vendors } = await currentPolicy(shop);
    return { rows, reportedUntil, spends: suspects.flatMap((row) => spendOf(row, rows, vendors) ?? []) };
  };
  return ifFeatureEnabled(read());
}

function reaches(report: Report | undefined, gap: Gap): boolean {
  return report !== undefined && report.reportedUntil >= gap.until;
}

/** PayPal sets a payout's money aside and releases it again, in rows that tell the owner nothing. */
function isOfNote({ eventCode }: Transaction): boolean {
  return !/^T1503|^T1105|^T98/.test(eventCode);
}

function toMovement(row: Transaction, spend?: ReportedSpend): Movement {
  return {
    id: row.id,
    at: iso(row.at),
    kind: row.eventCode.startsWith("T13") ? "hold" : fromTransaction(row).kind,
    status: row.status,
    amount: toAmount(row.amount),
    counterparty: spend?.vendor?.name ?? row.party.name ?? row.party.email,
    counts_as: spend?.spendKind,
    deal: spend?.deal,
    unlisted_address: spend?.spendKind === "payout" && !spend.vendor ? row.party.email : undefined,
  };
}

function notPaused(): never {
  fail("already_decided", "Sending is not paused.");
}
