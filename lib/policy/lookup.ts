import { fitsName, foldName, isUnspaced, withoutArticle } from "../shared/names";
import { fail } from "../shared/problem";
import type { Policy } from "./document";

export type Vendor = Policy["vendors"][number];
export type CatalogItem = Policy["catalog"][number];

function named<Entry extends { name: string }>(entries: Entry[], typed: string): Entry[] {
  const exact = entries.filter(({ name }) => foldName(name) === foldName(typed));
  return exact.length > 0 ? exact : entries.filter(({ name }) => fitsName(typed, name));
}

const vendorIndexes = new WeakMap<Policy, Map<string, Vendor[]>>();

/** Indexed, since a pay run asks for each of thousands: by whole name, by address and by each word of a name. */
function vendorsBy(policy: Policy, by: "name" | "email" | "word", key: string): Vendor[] {
  const index = vendorIndexes.get(policy) ?? new Map<string, Vendor[]>();
  for (const vendor of index.size === 0 ? policy.vendors : []) {
    const name = foldName(vendor.name);
    for (const each of new Set([
      `name ${name}`,
      `email ${vendor.email}`,
      ...name.split(" ").map((word) => `word ${word}`),
    ])) {
      if (!index.get(each)?.push(vendor)) index.set(each, [vendor]);
    }
  }
  vendorIndexes.set(policy, index);
  return index.get(`${by} ${key}`) ?? [];
}

/** The vendor of exactly this name. */
export function vendorNamed(policy: Policy, name: string): Vendor | undefined {
  return vendorsBy(policy, "name", foldName(name))[0];
}

/** The vendors that a name, a part of one, or an address could mean. */
export function vendorsFitting(policy: Policy, typed: string): Vendor[] {
  const address = typed.trim().toLowerCase();
  if (address.includes("@")) return vendorsBy(policy, "email", address);
  const exact = vendorNamed(policy, typed);
  if (exact) return [exact];
  const byWord = withoutArticle(typed)
    .split(" ")
    .map((word) => vendorsBy(policy, "word", word));
  const [fewest = []] = byWord.sort((a, b) => a.length - b.length);
  return (isUnspaced(typed) ? policy.vendors : fewest).filter(({ name }) => fitsName(typed, name));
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
