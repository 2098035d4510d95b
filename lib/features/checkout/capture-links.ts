import { and, eq, gt, type SQL } from "drizzle-orm";
import pMap from "p-map";
import { actions } from "@/db/schema";
import type { Cause } from "@/lib/engine/cause";
import { propose } from "@/lib/engine/propose";
import { type ActionRow, ofKind } from "@/lib/engine/row";
import { ifFound, isUnreachable } from "@/lib/paypal/errors";
import type { Order } from "@/lib/paypal/orders";
import type { Action } from "@/lib/shared/action";
import { PAYPILOT } from "@/lib/shared/caller";
import { ProblemError } from "@/lib/shared/problem";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { ofCapture } from "../common/sale";
import { recoverLink } from "../restore/lost-link";
import { checkoutCapture } from "./operations/capture";
import { checkoutLink, type LinkPlan } from "./operations/link";

/** How a link stands for its buyer. "collecting": they have approved, and PayPal has not finished. */
export type LinkStatus = "unpaid" | "collecting" | "paid" | "declined" | "expired";

/** PayPal keeps an order for at most six hours, and as long again once its buyer has opened it. */
const WATCH_MS = 12 * HOUR_MS;

const AT_ONCE = 8;

/** A buyer who comes back is collected at once, so looking is only for those who close the tab. */
const LOOK_AFTER_SHARE_OF_AGE = 1 / 4;
const LONGEST_WAIT_MS = 5 * MINUTE_MS;

/** When this server last looked at each open link. */
const lastLooks = new WeakMap<Shop, Map<string, number>>();

const WORKER: Cause = { caller: PAYPILOT, channel: "worker" };

/** The worker's round: a buyer who approves a link and closes the tab has still paid. */
export async function captureApprovedLinks(shop: Shop): Promise<void> {
  const now = shop.now();
  const open = (await links(shop, gt(actions.endedAt, now - WATCH_MS))).filter(({ notes }) => !notes.closed);
  const before = lastLooks.get(shop);
  const looks = new Map(open.map(({ id }) => [id, before?.get(id) ?? 0]));
  lastLooks.set(shop, looks);
  const isDue = ({ id, endedAt }: ActionRow) =>
    Math.abs(now - (looks.get(id) ?? 0)) >=
    Math.min(Math.abs(now - (endedAt ?? now)) * LOOK_AFTER_SHARE_OF_AGE, LONGEST_WAIT_MS);
  const look = async (link: ActionRow) => {
    if ((await follow(shop, link).catch(unlessExpected)) !== "collecting") looks.set(link.id, now);
  };
  await pMap(open.filter(isDue), look, { concurrency: AT_ONCE });
}

/** For a buyer who comes back from PayPal, or PayPal's word that one has approved. Undefined if the order is not one of our links. */
export async function captureLink(shop: Shop, orderId: string): Promise<LinkStatus | undefined> {
  const find = async () => (await links(shop, eq(actions.paypalId, orderId)))[0];
  try {
    const link = (await find()) ?? (await recoverLink(shop, orderId, WATCH_MS).then(find));
    return link && (await follow(shop, link));
  } catch (error) {
    // Until PayPal can be read, it is not known to be anything but on its way.
    return unlessExpected(error) ?? "collecting";
  }
}

function links(shop: Shop, wanted: SQL): Promise<ActionRow[]> {
  const made = and(ofKind(shop, checkoutLink.kind), eq(actions.status, "succeeded"));
  return shop.store.read((q) => q.select().from(actions).where(and(made, wanted)));
}

async function follow(shop: Shop, link: ActionRow): Promise<LinkStatus> {
  const order = link.paypalId ? await ifFound(shop.paypal.orders.get(link.paypalId)) : undefined;
  if (!order || order.status === "VOIDED") return close(shop, link, "expired");
  const [capture] = order.captures;
  if (capture) return close(shop, link, statusOf(ofCapture(capture, order.payer).status));
  if (link.notes.closed === "declined") return "declined";
  if (order.status !== "APPROVED") return "unpaid";

  const collected = await collect(shop, link, order).catch(unlessExpected);
  if (!collected) return "collecting";
  const { status, error } = collected;
  const mayComeRound = status === "executing" || status === "unknown" || isUnreachable(error);
  return mayComeRound ? "collecting" : close(shop, link, statusOf(status));
}

/** Through the same gate as any write, so that the worker and a returning buyer make one capture. */
async function collect(shop: Shop, link: ActionRow, { id, payer }: Order): Promise<Action> {
  const { sale } = link.plan as LinkPlan;
  const { action } = await propose(shop, WORKER, checkoutCapture.kind, {
    operation: checkoutCapture,
    target: id,
    amount: sale.amount,
    draft: async () => ({ plan: { orderId: id, sale, buyer: payer } }),
  });
  return action;
}

function statusOf(status: Action["status"]): LinkStatus {
  return status === "succeeded" ? "paid" : status === "failed" ? "declined" : "collecting";
}

/** Stops the watching of a link. A declined one is not tried again: that would be every few seconds. */
async function close(shop: Shop, { id, notes }: ActionRow, closed: LinkStatus): Promise<LinkStatus> {
  if (notes.closed !== closed) {
    await shop.store.tx((q) => q.update(actions).set({ notes: { closed } }).where(eq(actions.id, id)));
  }
  return closed;
}

/** PayPal being down, or sending being paused, leaves a link for the next round. */
function unlessExpected(error: unknown): undefined {
  if (!(error instanceof ProblemError)) throw error;
}
