import { and, desc, eq } from "drizzle-orm";
import { bookInvoices, bookLedger } from "@/db/schema";
import { selectEntries } from "../books/copy/ledger";
import { isHeld, selectRecords } from "../books/copy/records";
import { customersById } from "../books/customers";
import type { Blanks } from "../engine/example";
import { currentPolicy } from "../policy/source";
import type { InvoiceState } from "../shared/stored-books";
import type { Shop } from "../shop";

const LOOKED_AT = 10;

// A suggestion is sent as the merchant's own words, so it takes no name in which a buyer could hide an order.
const PLAIN_NAME = /^[\p{L}\p{M}&'’-]{1,30}( [\p{L}\p{M}&'’-]{1,30}){0,2}$/u;
const PLAIN_NUMBER = /^[\w-]{1,25}$/;

/** The shop's own people and invoices for the examples' blanks. It reads the copy, and never asks PayPal. */
export async function namesOf(shop: Shop): Promise<Blanks> {
  const vendor = (await currentPolicy(shop).catch(() => undefined))?.vendors?.[0]?.name;
  return shop.store.read(async (q) => {
    const invoices = (state: InvoiceState) =>
      q
        .select({ number: bookInvoices.number, customer: bookInvoices.customer })
        .from(bookInvoices)
        .where(and(eq(bookInvoices.account, shop.account), eq(bookInvoices.state, state)))
        .orderBy(desc(bookInvoices.dueDate), desc(bookInvoices.id))
        .limit(LOOKED_AT);
    const numberIn = (rows: { number: string }[]) =>
      rows.find(({ number }) => PLAIN_NUMBER.test(number))?.number;
    async function nameIn(rows: { customer: string | null }[]) {
      const ids = rows.slice(0, LOOKED_AT).flatMap(({ customer }) => customer ?? []);
      const people = await customersById(q, shop, ids);
      const names = ids.flatMap((id) => people.get(id)?.name ?? []);
      return names.find((name) => PLAIN_NAME.test(name));
    }

    const owed = await invoices("owed");
    const sales = await selectEntries(q, shop, eq(bookLedger.kind, "sale"))
      .orderBy(desc(bookLedger.at))
      .limit(LOOKED_AT);
    const [holds, methods] = [await selectRecords(q, shop, "hold"), await selectRecords(q, shop, "method")];
    const subscriptions = await selectRecords(q, shop, "subscription");
    const disputes = await selectRecords(q, shop, "dispute");
    return {
      vendor,
      invoice: numberIn(owed),
      draft: numberIn(await invoices("draft")),
      client: await nameIn(owed),
      customer: await nameIn(sales.filter(({ counted, invoiceId }) => counted && !invoiceId)),
      regular: await nameIn(methods.filter(({ body }) => body.method)),
      holder: await nameIn(holds.filter(({ body }) => isHeld(body))),
      subscriber: await nameIn(subscriptions.filter(({ body }) => body.status === "ACTIVE")),
      disputant: await nameIn(disputes.filter(({ body }) => body.allows.message)),
    };
  });
}
