import { and, desc, eq, gt, isNull, or } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Money } from "../shared/money";
import { foldName, foldReference } from "../shared/names";
import type { Shop } from "../shop";
import { mentionsReference } from "./mentions";
import type { Intent } from "./operation";
import type { Origin } from "./origin";
import { type ActionRow, attemptContextOf, loadAction, UNSETTLED } from "./row";
import { ROLLING_DAY_MS } from "./timing";
import { statusOf } from "./view";

type Call = Omit<Intent<unknown>, "draft">;

/** An action with the same operation, target and amount, that has not ended or has just succeeded. */
export type Match = Pick<ActionRow, "id" | "status" | "reference" | "description">;

/** `planned` is the amount that "the rest" turned out to be, once that is known. */
export async function findMatches(q: Queries, shop: Shop, call: Call, planned?: Money): Promise<Match[]> {
  if (call.target === null) return [];
  const now = shop.now();
  const { id, status, reference, description, expiresAt } = actions;
  const rows = await q
    .select({ id, status, reference, description, expiresAt })
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        eq(actions.kind, call.operation.kind),
        eq(actions.target, call.target),
        or(isNull(actions.endedAt), and(gt(actions.endedAt, now - ROLLING_DAY_MS), eq(status, "succeeded"))),
        call.amount === "rest" ? or(eq(actions.tookRest, true), ofAmount(planned)) : ofAmount(call.amount),
      ),
    )
    .orderBy(desc(actions.seq));
  return rows.filter((row) => statusOf(row, now) !== "expired");
}

function ofAmount(amount: Money | null | undefined) {
  if (!amount) return undefined;
  return and(eq(actions.amountMinor, amount.minor), eq(actions.currency, amount.currency));
}

/** The ids of matches that PayPal's present state has overtaken, such as an invoice since paid. */
export async function supersededIds(shop: Shop, { operation }: Call, matches: Match[]): Promise<Set<string>> {
  const ids = new Set<string>();
  if (!operation.stillRepeats) return ids;
  for (const { id } of matches.filter(({ status }) => status === "succeeded")) {
    const row = await shop.store.read((q) => loadAction(q, shop, id));
    if (!(await operation.stillRepeats(attemptContextOf(shop, row), row.plan))) ids.add(id);
  }
  return ids;
}

/** `same` is the action to return in place of a new one. `lookalike` is one to warn of. */
export function compare(call: Call, origin: Origin, matches: Match[]): { same?: Match; lookalike?: Match } {
  const reference = call.reference && foldReference(call.reference);
  const description = call.description && foldName(call.description);
  const rivals = matches.filter(
    (match) =>
      !(reference && match.reference && match.reference !== reference && vouchedFor(origin, reference)),
  );
  const saysTheSame = (match: Match) =>
    (!reference || reference === match.reference) && (!description || description === match.description);
  // Asking again is exactly what follows a lost reply, so no wording gets past an unsettled action.
  const unsettled = rivals.find(({ status }) => UNSETTLED.includes(status));
  return { same: unsettled ?? (call.repeat ? undefined : rivals.find(saysTheSame)), lookalike: rivals[0] };
}

/** A model can make up a new reference for each retry. A merchant or a program means it. */
function vouchedFor({ channel, chat }: Origin, reference: string): boolean {
  if (chat) return chat.said.some((message) => mentionsReference(message, reference));
  return channel === "http" || channel === "page";
}
