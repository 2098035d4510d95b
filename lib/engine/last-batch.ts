import { and, desc, eq, inArray, isNotNull } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Card } from "../shared/action";
import { formatMoney, toMoney, totalsByCurrency } from "../shared/money";
import { dayOf, formatDay } from "../shared/time";
import type { Shop } from "../shop";
import type { ActionRow } from "./row";
import type { NewRow } from "./store-request";

const LOOKED_THROUGH = 50;
const NAMED = 3;

type Compared = Pick<NewRow, "target" | "status" | "error" | "card">;

/** A row that was done already still belongs to its list. One that was refused or unticked does not. */
const belongs = ({ status, error }: Compared) => status !== "left_out" || error?.code === "already_done";

/** Each counterparty's share of a list, as it reads. */
function sharesOf(rows: Compared[]): Map<string, { name: string; share: string }> {
  const cards = new Map<string, Card[]>();
  for (const { target, card } of rows.filter(belongs)) {
    if (target && !cards.get(target)?.push(card)) cards.set(target, [card]);
  }
  return new Map(
    [...cards].map(([target, own]) => {
      const totals = totalsByCurrency(own.flatMap(({ amount }) => (amount ? toMoney(amount) : [])));
      return [target, { name: own[0]?.counterparty ?? target, share: totals.map(formatMoney).join(" and ") }];
    }),
  );
}

/** The latest list of this kind that was released. A second try at failed rows is no list of its own. */
async function lastBatch(q: Queries, shop: Shop, kind: ActionRow["kind"]) {
  const released = await q
    .select({ id: requests.id, batch: requests.batch, createdAt: requests.createdAt })
    .from(requests)
    .where(
      and(
        eq(requests.account, shop.account),
        eq(requests.kind, kind),
        isNotNull(requests.batch),
        inArray(requests.status, ["executing", "unknown", "submitted", "succeeded", "failed"]),
      ),
    )
    .orderBy(desc(requests.seq))
    .limit(LOOKED_THROUGH);
  const last = released.find(({ batch }) => !batch?.retries);
  if (!last) return undefined;
  const { target, status, error, card } = actions;
  const rows = await q
    .select({ target, status, error, card })
    .from(actions)
    .where(eq(actions.requestId, last.id));
  return { day: formatDay(dayOf(last.createdAt, shop.timeZone)), shares: sharesOf(rows) };
}

/** Marks each row that differs from the last batch of its kind, and returns the card's line about them. */
export async function compareWithLast(
  q: Queries,
  shop: Shop,
  kind: string,
  rows: NewRow[],
): Promise<Card["lines"]> {
  const last = await lastBatch(q, shop, kind);
  if (!last) return [];
  const shares = sharesOf(rows);
  const [added, changed] = [new Map<string, string>(), new Map<string, string>()];
  for (const row of rows) {
    const { target, status, card } = row;
    const [now, before] = [shares.get(target ?? ""), last.shares.get(target ?? "")];
    if (!target || !now || status === "left_out" || now.share === before?.share) continue;
    row.card = { ...card, differs: before ? `${before.share} in the last batch` : "Not in the last batch" };
    if (before) changed.set(target, `${now.name} (${before.share} to ${now.share})`);
    else added.set(target, `${now.name} (${now.share})`);
  }
  const gone = [...last.shares].flatMap(([target, { name }]) => (shares.has(target) ? [] : name));
  const differences = [
    ...listed("new", [...added.values()]),
    ...listed("changed", [...changed.values()]),
    ...listed("not included this time", gone),
  ];
  const value = differences.join("\n") || "The same people and amounts.";
  return [{ label: `Since the batch of ${last.day}`, value }];
}

function listed(what: string, names: string[]): string[] {
  const more = names.length > NAMED ? `, and ${names.length - NAMED} more` : "";
  return names.length > 0 ? [`${names.length} ${what}: ${names.slice(0, NAMED).join(", ")}${more}`] : [];
}
