import { and, desc, eq, gt, inArray, like, or } from "drizzle-orm";
import { bookCustomers, bookLedger } from "@/db/schema";
import { ifFound } from "../../paypal/errors";
import type { Shop } from "../../shop";
import { markChanged } from "../changes";
import { selectEntries } from "../copy/ledger";
import { distinct } from "../lists";
import { mapLimit } from "../together";
import { writeBooks } from "../transaction";
import { readOrder } from "./movements";

// PayPal lists saved methods only under its own id for a buyer, which only the order that saved one
// reveals. PayPilot's own links give it at once; any other is searched for behind the buyer's payments.

const PAYMENTS_SEARCHED = 25;
const LIKELY_PAYMENTS = 50;

/** Reads the orders behind a customer's latest payments, each only once. */
export async function searchOrders(shop: Shop, customerId: string): Promise<void> {
  const theirs = and(eq(bookCustomers.account, shop.account), eq(bookCustomers.id, customerId));
  const sales = await shop.store.read(async (q) => {
    const [customer] = await q.select().from(bookCustomers).where(theirs);
    const unsearched = gt(bookLedger.at, customer?.searchedUntil ?? 0);
    return selectEntries(
      q,
      shop,
      eq(bookLedger.customer, customerId),
      eq(bookLedger.kind, "sale"),
      unsearched,
    )
      .orderBy(desc(bookLedger.at))
      .limit(PAYMENTS_SEARCHED);
  });
  const [newest] = sales;
  if (!newest) return;
  await mapLimit(
    sales.filter((sale) => !sale.invoiceId),
    async ({ id, detail }) => {
      const orderId = detail.orderId ?? (await ifFound(shop.paypal.payments.getCapture(id)))?.orderId;
      if (orderId) await readOrder(shop, orderId);
    },
  );
  await writeBooks(shop, async ({ q }) =>
    q.update(bookCustomers).set({ searchedUntil: newest.at }).where(theirs),
  );
  // An order can show that a card's payer is someone whom we know by their address.
  if (!customerId.startsWith("name:")) return;
  const ids = sales.map(({ id }) => id);
  const after = await shop.store.read((q) => selectEntries(q, shop, inArray(bookLedger.id, ids)));
  const others = distinct(after.map(({ customer }) => customer));
  for (const id of others) if (!id.startsWith("name:")) await searchOrders(shop, id);
}

/** Has the background search for these customers' saved methods. */
export async function searchLater(shop: Shop, customerIds: string[]): Promise<void> {
  if (customerIds.length === 0) return;
  await shop.store.tx((q) =>
    markChanged(
      q,
      shop,
      customerIds.map((id) => ({ kind: "saved_method", id })),
    ),
  );
}

/** Searching every order would take a request for each. These paid by a pre-approved wallet or a card. */
export async function searchLikelyLater(shop: Shop): Promise<void> {
  const likely = or(like(bookLedger.leg, "T0003 %"), like(bookLedger.leg, "T0005 %"));
  const sales = await shop.store.read((q) =>
    selectEntries(q, shop, eq(bookLedger.kind, "sale"), likely)
      .orderBy(desc(bookLedger.at))
      .limit(LIKELY_PAYMENTS),
  );
  await searchLater(shop, distinct(sales.map((sale) => sale.customer)));
}
