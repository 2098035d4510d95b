import { fitsName, foldName } from "../shared/names";
import { fail } from "../shared/problem";
import type { Policy } from "./document";

export type Vendor = Policy["vendors"][number];
export type CatalogItem = Policy["catalog"][number];

function named<Entry extends { name: string }>(entries: Entry[], typed: string): Entry[] {
  const exact = entries.filter(({ name }) => foldName(name) === foldName(typed));
  return exact.length > 0 ? exact : entries.filter(({ name }) => fitsName(typed, name));
}

/** The vendors that a name, a part of one, or an address could mean. */
export function vendorsFitting({ vendors }: Policy, typed: string): Vendor[] {
  const address = typed.trim().toLowerCase();
  return address.includes("@") ? vendors.filter(({ email }) => email === address) : named(vendors, typed);
}

/**
 * Whom a payout would go to. An address that was given is kept even when it is not the vendor's, and a
 * name that fits no vendor is kept as typed: the policy then refuses, and the refusal is logged.
 */
export function resolvePayee(policy: Policy, typed: string, email?: string): Vendor {
  const fitting = vendorsFitting(policy, typed);
  if (fitting.length > 1) {
    const listed = fitting.map((vendor) => `${vendor.name} <${vendor.email}>`).join(", ");
    fail("ambiguous", `"${typed}" fits several vendors: ${listed}. Ask which one.`, { candidates: fitting });
  }
  const [vendor = { name: typed, email: typed.includes("@") ? typed.toLowerCase() : "" }] = fitting;
  return { name: vendor.name, email: email?.toLowerCase() ?? vendor.email };
}

/** The catalog items that a name could mean: "mugs" fits "Stoneware mug". */
export function itemsFitting({ catalog }: Policy, typed: string): CatalogItem[] {
  const forms = [typed, typed.replace(/s$/i, ""), typed.replace(/es$/i, "")];
  return forms.map((form) => named(catalog, form)).find((found) => found.length > 0) ?? [];
}
