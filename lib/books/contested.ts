import { eq } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Dispute } from "../paypal/disputes";
import type { Capture } from "../paypal/payments";
import type { Shop } from "../shop";
import type { Entry } from "./copy/entries";
import { selectEntries } from "./copy/ledger";
import { selectRecords } from "./copy/records";
import { isDisputeHold } from "./event-codes";
import { freshen } from "./fresh";
import { sumOf } from "./lists";
import type { PastRefund } from "./refunds";
import { ALL_TIME } from "./time-ranges";

// A capture does not say that it is disputed or charged back. Its dispute and the rows that name it do.

export type Contest = { status: "disputed" | "reversed"; disputeId?: string };

/** How a payment is contested now, if it is. An outage leaves PayPal itself to refuse a refund. */
export async function contestOf(shop: Shop, capture: Capture, refunds: PastRefund[]) {
  const span = { ...ALL_TIME, from: capture.createdAt ?? shop.now() };
  await Promise.all([
    freshen(shop, { ifReachable: ["disputes"], force: true }),
    freshen(shop, { ifReachable: ["payments"], span }),
  ]);
  const { related, records } = await shop.store.read(async (q) => ({
    related: await selectEntries(q, shop, eq(bookLedger.relatedId, capture.id)),
    records: await selectRecords(q, shop, "dispute"),
  }));
  const disputes = records.map(({ body }) => body).filter(({ captureId }) => captureId === capture.id);
  const contest = contestIn(related, disputes);
  if (contest || related.some(({ kind }) => kind === "chargeback")) return contest;
  // Reporting has the chargeback only hours later. Until then it is a lost case that no refund explains.
  const lost = disputes.find(
    ({ stage, outcome, createdAt = 0 }) =>
      stage !== "INQUIRY" &&
      outcome?.code === "RESOLVED_BUYER_FAVOUR" &&
      !refunds.some(({ at = createdAt }) => at >= createdAt),
  );
  return lost && ({ status: "reversed", disputeId: lost.id } satisfies Contest);
}

/** From the rows that name one payment, and its disputes. */
export function contestIn(related: Entry[], disputes: Dispute[]): Contest | undefined {
  const rows = related.filter(({ kind, counted }) => kind === "chargeback" && counted);
  const net = (holds: boolean) =>
    sumOf(rows, ({ detail, grossMinor }) => (isDisputeHold(detail.code) === holds ? grossMinor : 0));
  const open = disputes.find(({ status }) => status !== "RESOLVED");
  if (net(false) < 0) return { status: "reversed", disputeId: (open ?? disputes[0])?.id };
  if (open) return { status: "disputed", disputeId: open.id };
  return net(true) < 0 && disputes.length === 0 ? { status: "disputed" } : undefined;
}
