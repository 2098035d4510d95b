import { type Amount, type Money, toAmount, totalsByCurrency } from "../../shared/money";

/** Which rows to return: those of `page`, and after them up to `limit` in all. */
export type Paging = { page: number; size: number; limit: number };

export function offsetOf({ page, size }: Paging): number {
  return (page - 1) * size;
}

export function pageOf<Row>(rows: Row[], paging: Paging): Row[] {
  return rows.slice(offsetOf(paging), offsetOf(paging) + paging.limit);
}

/** What every list says of all its matches. */
export function tally(count: number, amounts: Money[], { page, size }: Paging) {
  return { count, totals: totalsOf(amounts), page, pages: Math.max(1, Math.ceil(count / size)) };
}

export function totalsOf(amounts: Money[]): Amount[] {
  return totalsByCurrency(amounts).map(toAmount);
}

export function joinNotices(...notices: (string | false | undefined)[]): string | undefined {
  return notices.filter(Boolean).join(" ") || undefined;
}
