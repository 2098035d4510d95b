import { eq } from "drizzle-orm";
import { accounts, simulators } from "@/db/schema";
import type { ChainOwner } from "../../audit/chain";
import { chainAccounts } from "../../audit/read";
import { carryKeys } from "./keys";
import { type Lineage, lineageOf, type Pair } from "./lineage";
import { carryPolicy } from "./policy";
import { carryRequests } from "./requests";
import { carrySchedules } from "./schedules";

export type Carried = {
  /** The present database is the backup's own, and has seen all the time since. */
  unbroken: boolean;
  requests: number;
  /** How the policy that was kept differs from the backup's. */
  policyChanges: string[];
  /** By account: since when the present database may itself lack payments, after an earlier restore. */
  gaps: Map<string, number | null>;
};

/** Puts into the backup's database what must not go back in time. An empty present one gives nothing. */
export async function carryOver(pair: Pair, secret: string, now: number): Promise<Carried> {
  const lineages = new Map<string, Lineage>();
  for (const account of [...(await chainAccounts(pair.image)), ...(await chainAccounts(pair.present))]) {
    lineages.set(account, await lineageOf(pair, account));
  }
  const unbroken = [...lineages.values()].every((lineage) => lineage === "later");
  await carryKeys(pair, unbroken, now);

  const heads = await pair.present.read((q) => q.select().from(accounts));
  const gaps = new Map(heads.map(({ id, gapFrom }) => [id, gapFrom]));
  const carried: Carried = { unbroken, requests: 0, policyChanges: [], gaps };
  for (const [account, lineage] of lineages) {
    const owner: ChainOwner = { account, secret, now: () => now };
    carried.policyChanges.push(...(await carryPolicy(pair, owner, lineage)));
    if (!(await sharePayPal(pair, account, lineage))) continue;
    carried.requests += await carryRequests(pair, owner, lineage);
    await carrySchedules(pair, account, lineage);
  }
  return carried;
}

/**
 * False if the present database has a simulator of its own, whose payments mean nothing to the backup's.
 * The backup's own stays as it is now, since it stands for PayPal, which forgets nothing.
 */
async function sharePayPal({ present, image }: Pair, account: string, lineage: Lineage): Promise<boolean> {
  const [simulator] = await present.read((q) =>
    q.select().from(simulators).where(eq(simulators.account, account)),
  );
  if (!simulator || lineage === "earlier") return true;
  if (lineage === "unrelated") return false;
  await image.tx((q) =>
    q.insert(simulators).values(simulator).onConflictDoUpdate({ target: simulators.account, set: simulator }),
  );
  return true;
}
