import { and, desc, eq, gte, inArray, ne } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Shop } from "../../shop";
import { DAY_MS } from "../../time";
import { UNSETTLED } from "../row";
import type { Warning } from "../types";

// What earlier actions know about an invoice and PayPal does not say.

// Far enough back for any card, and a bound on what one card reads.
const LOOK_BACK_MS = 180 * DAY_MS;

/** The actions of one kind that have, or may have, reached PayPal, newest first. */
function released(shop: Shop, kind: string, withinMs: number) {
  const { decidedAt, notes, target, result } = actions;
  return shop.store.read((q) =>
    q
      .select({ decidedAt, notes, target, result })
      .from(actions)
      .where(and(ofKind(shop, kind), ne(actions.status, "failed"), gte(decidedAt, shop.now() - withinMs)))
      .orderBy(desc(actions.seq)),
  );
}

function ofKind(shop: Shop, ...kinds: string[]) {
  return and(eq(actions.account, shop.account), inArray(actions.kind, kinds));
}

/** When each invoice last had a reminder from PayPilot. One that PayPal never answered counts. */
export async function lastReminders(shop: Shop, withinMs = LOOK_BACK_MS): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  for (const { decidedAt, notes } of await released(shop, "invoice_remind", withinMs)) {
    for (const [id, state] of Object.entries(notes)) {
      if (state === "reminded" || state === "unknown")
        times.set(id, Math.max(times.get(id) ?? 0, decidedAt ?? 0));
    }
  }
  return times;
}

/** The id of a draft that was deleted in the last day, and that PayPal therefore no longer knows. */
export async function deletedLately(shop: Shop, idOrNumber: string): Promise<string | undefined> {
  const cancellations = await released(shop, "invoice_cancel", DAY_MS);
  const match = cancellations.find(
    ({ target, result }) => target === idOrNumber || result?.number === idOrNumber,
  );
  return match?.target ?? undefined;
}

/** Whether a sending has been released, and PayPal has yet to say how it went. */
export async function beingSent(shop: Shop, invoiceId: string): Promise<boolean> {
  const unsettled = and(eq(actions.target, invoiceId), inArray(actions.status, UNSETTLED));
  const rows = await shop.store.read((q) =>
    q
      .select({ id: actions.id })
      .from(actions)
      .where(and(ofKind(shop, "invoice_send"), unsettled)),
  );
  return rows.length > 0;
}

/** A draft is made and changed at once, so what was doubtful about it is shown when it is to be sent. */
export async function doubtsAbout(shop: Shop, invoiceId: string): Promise<Warning[]> {
  const rows = await shop.store.read((q) =>
    q
      .select({ warnings: actions.warnings })
      .from(actions)
      .where(and(ofKind(shop, "invoice_create", "invoice_update"), eq(actions.paypalId, invoiceId))),
  );
  return rows.flatMap((row) => row.warnings);
}
