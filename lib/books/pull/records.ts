import { eq } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Dispute } from "../../paypal/disputes";
import { ifFound } from "../../paypal/errors";
import { hasEnded, type Subscription } from "../../paypal/subscriptions";
import type { Person } from "../../shared/paypal-records";
import type { Shop } from "../../shop";
import { selectEntries } from "../copy/ledger";
import { keepRecord, loadRecords } from "../copy/records";
import { distinct, sameStored } from "../lists";
import { updatePart } from "../parts";
import { mapLimit } from "../together";
import { writeBooks } from "../transaction";
import { readSale } from "./movements";

export async function pullBalances(shop: Shop): Promise<void> {
  const balances = await shop.paypal.reporting.balances();
  await writeBooks(shop, (books) =>
    updatePart(books, "balances", ({ progress }) => {
      if (!sameStored(progress.balances?.balances ?? [], balances.balances)) books.touch();
      return { progress: { balances } };
    }),
  );
}

export async function pullDisputes(shop: Shop): Promise<void> {
  const listed = await shop.paypal.disputes.list();
  const known = (await loadRecords(shop, "dispute")).map((record) => record.body);
  await mapLimit(
    toRead(listed, known, ({ status }) => status !== "RESOLVED"),
    (id) => readDispute(shop, id),
  );
}

export async function pullSubscriptions(shop: Shop): Promise<void> {
  // PayPal's published API has no list of subscriptions. Without one, we follow those that we know.
  const listed = (await ifFound(shop.paypal.subscriptions.list())) ?? [];
  const known = (await loadRecords(shop, "subscription")).map((record) => record.body);
  await mapLimit(
    toRead(listed, known, (each) => !hasEnded(each)),
    (id) => readSubscription(shop, id),
  );
}

type Versioned = { id: string; status: string; updatedAt?: number };

/** A list gives only outlines: these are the ones that it shows as changed, or no longer shows. */
function toRead<T extends Versioned>(listed: T[], known: T[], canChange: (each: T) => boolean): string[] {
  const version = ({ id, status, updatedAt }: T) => `${id} ${status} ${updatedAt}`;
  const knownVersions = new Set(known.map(version));
  const listedIds = new Set(listed.map(({ id }) => id));
  const changed = listed.filter((each) => !knownVersions.has(version(each)));
  const unlisted = known.filter((each) => canChange(each) && !listedIds.has(each.id));
  return distinct([...changed, ...unlisted].map(({ id }) => id));
}

export async function readDispute(shop: Shop, id: string): Promise<Dispute | undefined> {
  const readAt = shop.now();
  const found = await ifFound(shop.paypal.disputes.get(id));
  if (!found) return undefined;
  const body = { ...found, buyer: await buyerOf(shop, found) };
  await writeBooks(shop, (books) =>
    keepRecord(books, "dispute", { id, party: body.buyer, at: body.createdAt, body }, readAt),
  );
  return body;
}

/** A dispute can name its buyer without the address that we know them by. Its payment has that. */
async function buyerOf(shop: Shop, { buyer, captureId }: Dispute): Promise<Person> {
  if (buyer.email || !captureId) return buyer;
  const [known] = await shop.store.read((q) =>
    selectEntries(q, shop, eq(bookLedger.id, captureId), eq(bookLedger.kind, "sale")),
  );
  const payer = known?.detail ?? (await readSale(shop, captureId))?.context.party;
  return { name: buyer.name ?? payer?.name, email: payer?.email };
}

export async function readSubscription(shop: Shop, id: string): Promise<Subscription | undefined> {
  const readAt = shop.now();
  const found = await ifFound(shop.paypal.subscriptions.get(id));
  if (!found) return undefined;
  const { planId } = found;
  const plan =
    found.plan?.price || !planId ? found.plan : await ifFound(shop.paypal.subscriptions.getPlan(planId));
  const body = { ...found, plan };
  await writeBooks(shop, (books) =>
    keepRecord(books, "subscription", { id, party: body.subscriber, at: body.createdAt, body }, readAt),
  );
  return body;
}
