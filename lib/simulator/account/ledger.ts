import { indexAfter, insertByTime } from "../calendar";
import type { LedgerRow, State, Sum } from "../state";
import { transactionId, type World } from "../world";

export const CODES = {
  payout: "T0001",
  subscription: "T0002",
  savedWallet: "T0003",
  card: "T0005",
  checkout: "T0006",
  invoice: "T0006",
  chargebackFee: "T0106",
  conversion: "T0200",
  deposit: "T0300",
  withdrawal: "T0400",
  payoutRelease: "T1105",
  refund: "T1107",
  payoutReturn: "T1115",
  chargeback: "T1201",
  authorization: "T1300",
  payoutHold: "T1503",
} as const;

/** A hold or a denied payment is on record, but will never move the balance. */
export const affectsBalance = (row: LedgerRow) =>
  row.moves ?? (row.code !== CODES.authorization && row.status !== "D");

const netOf = (row: LedgerRow) =>
  (row.moves ?? (row.status !== "P" && affectsBalance(row))) ? row.minor + row.fee : 0;

function credit({ balances }: State, row: LedgerRow): void {
  balances[row.currency] = (balances[row.currency] ?? 0) + netOf(row);
}

export function post(world: World, entry: Sum & { code: string } & Partial<LedgerRow>): LedgerRow {
  const { id = transactionId(world), code, status = "S", minor, currency, fee = 0, relatedId, moves } = entry;
  const row = { id, code, status, minor, currency, fee, relatedId, moves, at: world.now };
  credit(world.state, row);
  return insertByTime(world.state.ledger, row);
}

/** Ends a pending row. It keeps its place in time. */
export function settleRow({ state, now }: World, id: string, status: "S" | "D"): void {
  const row = state.ledger.findLast((each) => each.id === id && each.status === "P");
  if (!row) return;
  Object.assign(row, { status, updatedAt: now });
  credit(state, row);
}

/** Money that must go out is topped up from the merchant's bank where the balance falls short. */
export function coverFromBank(world: World, { minor, currency }: Sum): void {
  const short = minor - (world.state.balances[currency] ?? 0);
  if (short > 0) post(world, { code: CODES.deposit, minor: short, currency });
}

/** Both ends are included. */
export function rowsBetween({ ledger }: State, from: number, to: number): LedgerRow[] {
  return ledger.slice(indexAfter(ledger, from - 1), indexAfter(ledger, to));
}

export function balancesAt(state: State, at: number): Record<string, number> {
  const balances = { ...state.balances };
  for (const row of state.ledger.slice(indexAfter(state.ledger, at))) {
    balances[row.currency] = (balances[row.currency] ?? 0) - netOf(row);
  }
  return balances;
}
