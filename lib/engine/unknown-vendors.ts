import { and, asc, eq } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Vendor } from "../policy/lookup";
import { foldName } from "../shared/names";
import type { Problem } from "../shared/problem";
import type { Shop } from "../shop";
import { loadRequest } from "./request";

/** Whom these rows were left out for, once each. `email` is blank if the list gave none, or two. */
export function unknownVendorsIn(rows: { error?: Problem | null }[]): Vendor[] {
  const found = new Map<string, { name: string; emails: Set<string> }>();
  for (const { error } of rows) {
    if (error?.code !== "unknown_vendor") continue;
    const { vendor: name = "", email } = error.details as Record<string, string>;
    const payee = found.get(foldName(name)) ?? { name, emails: new Set() };
    found.set(foldName(name), payee);
    if (email) payee.emails.add(email);
  }
  return [...found.values()].map(({ name, emails }) => ({
    name,
    email: emails.size === 1 ? [...emails].join() : "",
  }));
}

export function unknownVendorsOf(shop: Shop, id: string): Promise<Vendor[]> {
  return shop.store.read(async (q) => {
    await loadRequest(q, shop, id);
    const leftOut = and(eq(actions.requestId, id), eq(actions.status, "left_out"));
    return unknownVendorsIn(
      await q.select({ error: actions.error }).from(actions).where(leftOut).orderBy(asc(actions.rowNumber)),
    );
  });
}
