import { findCustomers, resolveCustomer } from "@/lib/books/customers";
import type { Concern } from "@/lib/shared/action";
import { atArgument, failAt } from "@/lib/shared/argument-faults";
import { foldName, sameName } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { email as emailArgument } from "../common/arguments";

export type Recipient = { customer: { name?: string; email: string }; isNew: boolean; warnings: Concern[] };

/** Who an invoice or a subscription is for. An address decides; a name alone must fit one customer, and only one. */
export async function findRecipient(
  shop: Shop,
  typed: { customer?: string; email?: string },
): Promise<Recipient> {
  const { name, email } = nameAndAddress(typed);
  if (email) return atAddress(shop, email, name);
  if (!name)
    fail("invalid_arguments", 'Say who the invoice is for: give "customer", and "email" for someone new.');
  const known = await atArgument("customer", () => resolveCustomer(shop, name, { invoicing: true }));
  const lacking = `PayPal has no email address for ${known.name}.`;
  if (!known.email)
    failAt("email", "email_needed", `${lacking} Give it as "email".`, `${lacking} Give it here.`);
  return { customer: { name: known.name, email: known.email.toLowerCase() }, isNew: false, warnings: [] };
}

/** `customer` may be a name, an address, or both: "Ana Silva <ana@example.com>". */
function nameAndAddress({ customer = "", email }: { customer?: string; email?: string }) {
  const [written, address] = /[<(]?([^\s<>()]+@[^\s<>()]+)[>)]?/.exec(customer) ?? [];
  if (!written) return { name: customer || undefined, email };
  const parsed = emailArgument.safeParse(address).data;
  if (!parsed) fail("invalid_arguments", `"${address}" is not an email address.`);
  if (email && email !== parsed)
    fail("invalid_arguments", `"customer" is ${parsed}, and "email" is ${email}. Give one.`);
  return {
    name: customer.replace(written, "").replace(/^[\s,"]+|[\s,"]+$/g, "") || undefined,
    email: parsed,
  };
}

async function atAddress(shop: Shop, email: string, name: string | undefined): Promise<Recipient> {
  const holder = (await findCustomers(shop, email)).find((known) => known.email?.toLowerCase() === email);
  const namesakes = name ? await findCustomers(shop, name) : [];
  const meant = name ? namesakes.find((known) => known.email === email) : holder;
  if (meant) {
    // An address that several share does not say which of them is meant.
    const named = meant.name === email || meant.ids.length > 1 ? name : meant.name;
    return { customer: { name: named, email }, isNew: false, warnings: [] };
  }
  // A familiar name over another address is how an invoice goes astray.
  const namesake = namesakes.find((known) => known.email && foldName(known.name) === foldName(name ?? ""));
  const message = `${namesake?.name} is in your records as ${namesake?.email}. This goes to ${email}.`;
  const warnings = namesake ? [{ code: "other_address", message } as const] : [];
  // Under another's name, a customer's address is as new as a stranger's: anyone can pay a dollar.
  const isNew = !holder || namesakes.length > 0 || !sameName(name ?? "", holder.name);
  return { customer: { name, email }, isNew, warnings };
}
