import { and, desc, eq, type SQL } from "drizzle-orm";
import { bookRecords } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Dispute } from "../../paypal/disputes";
import type { Order } from "../../paypal/orders";
import type { Authorization } from "../../paypal/payments";
import type { Subscription } from "../../paypal/subscriptions";
import type { SavedMethod } from "../../paypal/vault";
import type { Money } from "../../shared/money";
import type { Person } from "../../shared/paypal-records";
import type { RecordKind } from "../../shared/stored-books";
import { CLOCK_SKEW_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { sameStored } from "../lists";
import type { BooksTx } from "../transaction";
import { keyOf } from "../words";
import { keepCustomers } from "./customers";

export type Hold = { authorization: Authorization; customer: Person; captured: Money; item?: string };

export function isHeld({ authorization: { status } }: Hold): boolean {
  return status === "CREATED" || status === "PENDING" || status === "PARTIALLY_CAPTURED";
}

export function stillHeld({ authorization: { amount }, captured }: Hold): Money {
  return { ...amount, minor: Math.max(0, amount.minor - captured.minor) };
}

/** PayPal can make the token after the payment, and until then gives only its id for the buyer. */
type Saving = { method?: SavedMethod; vaultCustomerId?: string };

type Bodies = { hold: Hold; order: Order; subscription: Subscription; dispute: Dispute; method: Saving };

export type Kept<Kind extends RecordKind> = {
  id: string;
  customer: string | null;
  at: number;
  body: Bodies[Kind];
};

type Arriving<Kind extends RecordKind> = {
  id: string;
  party: Person;
  reference?: string;
  at: number | undefined;
  body: Bodies[Kind];
};

/** Newest first. */
export async function selectRecords<Kind extends RecordKind>(
  q: Queries,
  shop: Shop,
  kind: Kind,
  condition?: SQL,
) {
  const rows = await q
    .select()
    .from(bookRecords)
    .where(and(eq(bookRecords.account, shop.account), eq(bookRecords.kind, kind), condition))
    .orderBy(desc(bookRecords.at), desc(bookRecords.id));
  return rows as (Kept<Kind> & { readAt: number })[];
}

export function loadRecords<Kind extends RecordKind>(
  shop: Shop,
  kind: Kind,
  condition?: SQL,
): Promise<Kept<Kind>[]> {
  return shop.store.read((q) => selectRecords(q, shop, kind, condition));
}

/** Whether another read overtook the one that began at `readAt`. One from before the clock was put back did not. */
export function wasReadLater(shop: Shop, stored: { readAt: number }, readAt: number): boolean {
  return stored.readAt > readAt && stored.readAt < shop.now() + CLOCK_SKEW_MS;
}

export async function keepRecord<Kind extends RecordKind>(
  books: BooksTx,
  kind: Kind,
  { id, party, reference, at, body }: Arriving<Kind>,
  readAt: number,
): Promise<void> {
  const { q, shop } = books;
  const [stored] = await selectRecords(q, shop, kind, eq(bookRecords.id, id));
  if (stored && (wasReadLater(shop, stored, readAt) || sameStored(stored.body, body))) return;
  const fields = {
    customer: await customerOfRecord(books, kind, party, body),
    reference: reference ? keyOf(reference) : null,
    at: at ?? stored?.at ?? readAt,
    readAt,
    body,
  };
  await q
    .insert(bookRecords)
    .values({ account: shop.account, kind, id, ...fields })
    .onConflictDoUpdate({ target: [bookRecords.account, bookRecords.kind, bookRecords.id], set: fields });
  books.touch();
}

export async function customerOfRecord(
  books: BooksTx,
  kind: RecordKind,
  party: Person,
  body: Bodies[RecordKind],
): Promise<string | null> {
  // A dispute only repeats who paid, and a subscription that nobody has approved is as good as a draft.
  const unapproved = "status" in body && body.status === "APPROVAL_PENDING";
  const [id = null] = await keepCustomers(books, [{ party, dealing: kind !== "dispute" && !unapproved }]);
  return id;
}

/** Whom a record names. A saved method names nobody. */
export function partyOfRecord(body: Bodies[RecordKind]): Person {
  if ("payer" in body) return body.payer;
  if ("buyer" in body) return body.buyer;
  if ("subscriber" in body) return body.subscriber;
  return "customer" in body ? body.customer : {};
}

export async function forgetRecord(books: BooksTx, kind: RecordKind, id: string): Promise<void> {
  const { account } = books.shop;
  await books.q
    .delete(bookRecords)
    .where(and(eq(bookRecords.account, account), eq(bookRecords.kind, kind), eq(bookRecords.id, id)));
  books.touch();
}
