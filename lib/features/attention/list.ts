import { allEnded } from "@/lib/books/together";
import { ATTENTION_KINDS, type AttentionKind, type AttentionList } from "@/lib/shared/attention";
import { ProblemError } from "@/lib/shared/problem";
import { iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { failures, restoreToReview, unknownOutcomes, waitingCards } from "./from-actions";
import { openDisputes, openHolds, overdueInvoices } from "./from-books";
import { missedOccurrences } from "./from-schedules";
import { type Found, ITEMS_A_KIND } from "./source";

/** Where each kind is found, and the page that has all of it. */
const SOURCES: Record<AttentionKind, { find(shop: Shop): Promise<Found>; path: string }> = {
  restore: { find: restoreToReview, path: "/restore" },
  unknown: { find: unknownOutcomes, path: "/approvals" },
  approval: { find: waitingCards, path: "/approvals" },
  failed: { find: failures, path: "/overview" },
  missed: { find: missedOccurrences, path: "/schedules" },
  dispute: { find: openDisputes, path: "/payments?kind=dispute" },
  overdue: { find: overdueInvoices, path: "/invoices?status=overdue" },
  hold: { find: openHolds, path: "/payments?kind=hold" },
};

/** All that needs a person. A kind that PayPal will not give is named as such, and never passes for none. */
export async function listAttention(shop: Shop): Promise<AttentionList> {
  const kinds = Object.keys(ATTENTION_KINDS) as AttentionKind[];
  const list: AttentionList = { count: 0, items: [], groups: [], unavailable: [], as_of: iso(shop.now()) };
  const results = await allEnded(kinds.map((kind) => find(shop, kind)));
  for (const { kind, found, error } of results) {
    if (error) list.unavailable.push({ kind, error });
    if (!found) continue;
    const { items, count = items.length, totals = [], as_of = list.as_of } = found;
    if (as_of < list.as_of) list.as_of = as_of;
    if (count === 0) continue;
    list.count += count;
    list.items.push(...items.slice(0, ITEMS_A_KIND));
    list.groups.push({ kind, count, totals, url: shop.url + SOURCES[kind].path });
  }
  return list;
}

async function find(shop: Shop, kind: AttentionKind) {
  try {
    return { kind, found: await SOURCES[kind].find(shop) };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { kind, error: error.toProblem() };
  }
}
