import { inArray } from "drizzle-orm";
import { bookRecords } from "@/db/schema";
import type { Dispute } from "../paypal/disputes";
import { isRunning, type Subscription } from "../paypal/subscriptions";
import { formatMoney } from "../shared/money";
import { fitsName } from "../shared/names";
import type { Person } from "../shared/paypal-records";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { onlyOne } from "./ambiguous";
import { type Hold, isHeld, type Kept, loadRecords, partyOfRecord } from "./copy/records";
import { findCustomer } from "./customers";
import { freshen, freshHolds, lookTwice } from "./fresh";
import { identify, type Thing, whatItIs } from "./identify";
import { readHold, readOrder } from "./pull/movements";
import { readDispute, readSubscription } from "./pull/records";
import { keyOf, keysOf } from "./words";

export type { Hold };

/** A hold as PayPal has it now, by its id, its order's id, its reference or its customer. */
export async function findHold(shop: Shop, typed: string): Promise<Hold> {
  await freshHolds(shop);
  const describe = ({ authorization: { id, amount, reference } }: Hold) =>
    `${id}, ${formatMoney(amount)}${reference ? ` for ${reference}` : ""}`;
  const holds = await loadRecords(shop, "hold");
  const named = holds.filter(
    ({ id, body }) =>
      id === typed || keysOf(typed).includes(body.authorization.reference?.toLowerCase() ?? "\n"),
  );
  const id = pick(
    named.length > 0 ? named : await ofCustomer(shop, "hold", typed),
    typed,
    "holds",
    isHeld,
    describe,
  );
  const hold = await readHold(shop, id ?? (await holdBehind(shop, typed)));
  return hold ?? missing(typed, "hold", "payment_search with kind hold");
}

async function holdBehind(shop: Shop, typed: string): Promise<string> {
  const things = await identify(shop, typed);
  const hold = things.find(({ kind }) => kind === "hold");
  const order = things.find(({ kind }) => kind === "order");
  const id = hold?.id ?? (order && (await readOrder(shop, order.id))?.authorizations.at(-1)?.id);
  return id ?? missing(typed, "hold", "payment_search with kind hold", things[0]);
}

/** A subscription as PayPal has it now, by its id or its customer. */
export async function findSubscription(shop: Shop, typed: string): Promise<Subscription> {
  const byId = typed.startsWith("I-") ? await readSubscription(shop, typed) : undefined;
  if (byId) return byId;
  const describe = ({ id, plan }: Subscription) =>
    `${id}${plan?.price ? `, ${formatMoney(plan.price)}` : ""}`;
  const theirs = await lookTwice(shop, { required: ["subscriptions"] }, () =>
    ofCustomer(shop, "subscription", typed),
  );
  const id = pick(theirs, typed, "subscriptions", isRunning, describe);
  const subscription = id ? await readSubscription(shop, id) : undefined;
  return (
    subscription ??
    missing(typed, "subscription", "payment_search with kind subscription", (await identify(shop, typed))[0])
  );
}

/** A dispute as PayPal has it now, by its id, its payment's id or reference, or its customer. */
export async function findDispute(shop: Shop, typed: string): Promise<Dispute> {
  const byId = typed.startsWith("PP-") ? await readDispute(shop, typed) : undefined;
  if (byId) return byId;
  await freshen(shop, { required: ["disputes"], force: true });
  const disputes = await loadRecords(shop, "dispute");
  const theirs = await ofCustomer(shop, "dispute", typed);
  // A dispute can name a buyer without the address that would make them a customer.
  const named = disputes.filter(
    ({ id, body }) =>
      id === typed ||
      theirs.some((own) => own.id === id) ||
      fitsName(ownerIn(typed, "dispute"), body.buyer.name ?? ""),
  );
  const things = named.length > 0 ? [] : await identify(shop, typed);
  const found = [...named, ...disputes.filter(({ body }) => things.some(({ id }) => id === body.captureId))];
  const describe = ({ id, amount, buyer }: Dispute) =>
    `${id}, ${formatMoney(amount)} from ${buyer.name ?? "a buyer"}`;
  const id = pick(found, typed, "disputes", ({ status }) => status !== "RESOLVED", describe);
  const dispute = id ? await readDispute(shop, id) : undefined;
  return dispute ?? missing(typed, "dispute", "dispute_list", things[0]);
}

async function ofCustomer<Kind extends "hold" | "subscription" | "dispute">(
  shop: Shop,
  kind: Kind,
  typed: string,
): Promise<Kept<Kind>[]> {
  const customer = await findCustomer(shop, ownerIn(typed, kind));
  if (customer) return loadRecords(shop, kind, inArray(bookRecords.customer, customer.ids));
  // Someone who has yet to approve their subscription is no customer.
  return (await loadRecords(shop, kind)).filter(({ body }) =>
    isCalled(partyOfRecord(body), ownerIn(typed, kind)),
  );
}

function isCalled({ name = "", email }: Person, typed: string): boolean {
  return fitsName(typed, name) || keyOf(typed) === email?.toLowerCase();
}

/** "Priya's hold" means Priya. The noun must follow, since a name can end in 's. */
function ownerIn(typed: string, noun: string): string {
  return typed.replace(new RegExp(`['’]s? ${noun}$`, "i"), "");
}

/** The one that is still open. Where none is, the latest, so that asking twice finds the same one. */
function pick<Body>(
  newestFirst: { id: string; body: Body }[],
  typed: string,
  plural: string,
  isOpen: (body: Body) => boolean,
  describe: (body: Body) => string,
): string | undefined {
  const open = newestFirst.filter(({ body }) => isOpen(body));
  return (onlyOne(open, typed, plural, ({ body }) => describe(body)) ?? newestFirst[0])?.id;
}

function missing(typed: string, noun: string, lister: string, instead?: Thing): never {
  if (instead && instead.kind !== noun) fail("wrong_kind", `${whatItIs(typed, instead)} It is no ${noun}.`);
  fail("not_found", `No ${noun} fits "${typed}". ${lister} lists them.`);
}
