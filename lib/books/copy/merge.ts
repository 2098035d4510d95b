import { sameName } from "../../shared/names";
import type { EntryDetail, EntryStatus } from "../../shared/stored-books";
import { sameStored } from "../lists";
import { type Entry, entryWords, isCounted } from "./entries";

// One movement reaches us several times and in any order: from PayPal's reply, from a webhook, and
// hours later from reporting. These rules make it one row, whatever the order.

/** A status only moves on, so a slow or lagging read cannot undo a later one. */
const PROGRESS: Record<EntryStatus, number> = {
  unknown: 0,
  pending: 0,
  unclaimed: 1,
  completed: 2,
  denied: 3,
  reversed: 3,
};

export function isOpen({ status }: Pick<Entry, "status">): boolean {
  return status === "pending" || status === "unclaimed" || status === "unknown";
}

/** The rows of one id, once `arriving` is among them. Rows that do not change are returned as they are. */
export function merge(rows: Entry[], arriving: Entry): Entry[] {
  const twin =
    rows.find((row) => row.leg === arriving.leg) ?? rows.find((row) => sameMovement(row, arriving));
  if (!twin) return [...rows, arriving];
  const merged = combine(twin, arriving);
  return sameStored(merged, twin) ? rows : rows.map((row) => (row === twin ? merged : row));
}

function sameMovement(a: Entry, b: Entry): boolean {
  if (a.kind !== b.kind || a.currency !== b.currency || a.grossMinor < 0 !== b.grossMinor < 0) return false;
  return !a.reported || !b.reported || (a.detail.code === b.detail.code && (isOpen(a) || isOpen(b)));
}

function combine(stored: Entry, arriving: Entry): Entry {
  const outdated =
    stored.reported && (!arriving.reported || (isOpen(arriving) && stored.leg !== arriving.leg));
  const [main, other] = outdated ? [stored, arriving] : [arriving, stored];
  const status = statusOf(stored, arriving);
  const given = Object.entries(main.detail).filter(([, value]) => value !== undefined);
  const detail = { ...borrowable(other.detail, main.detail), ...Object.fromEntries(given) };
  const overtaken = isOpen(main) && status !== main.status;
  return {
    ...main,
    status,
    counted: overtaken || detail.moved ? isCounted({ ...main, status, detail }) : main.counted,
    feeMinor: overtaken ? main.feeMinor || other.feeMinor : main.feeMinor,
    customer: stored.customer,
    relatedId: main.relatedId ?? other.relatedId,
    invoiceId: main.invoiceId ?? other.invoiceId,
    reference: main.reference ?? other.reference,
    words: entryWords(main.id, detail),
    detail,
  };
}

/** Reporting can name a card's payer without the address that we know them by. Another's is not theirs. */
function borrowable(other: EntryDetail, { name, contact }: EntryDetail): EntryDetail {
  const theirs = [other.name, other.contact].flatMap((each) => each ?? []);
  const agree = theirs.some((each) => [name, contact].some((own) => own && sameName(own, each)));
  if (agree || !name || theirs.length === 0) return other;
  return { ...other, contact: undefined, email: undefined, accountId: undefined };
}

function statusOf(stored: Entry, arriving: Entry): EntryStatus {
  // Reporting can call a payout complete while nobody has claimed it. Only the payout itself knows.
  if (arriving.status === "unclaimed" && stored.status === "completed") return "unclaimed";
  if (stored.status === "unclaimed" && arriving.reported && arriving.status === "completed")
    return "unclaimed";
  return PROGRESS[arriving.status] >= PROGRESS[stored.status] ? arriving.status : stored.status;
}
