import { and, eq, isNull } from "drizzle-orm";
import { keys, sessions } from "@/db/schema";
import { BUILT_IN_NAMES, listKeys } from "../../auth/keys";
import type { Pair } from "./lineage";

/**
 * A key that either database knows as revoked stays so, and one made since the backup goes on working.
 * Any other of the backup's may have been revoked meanwhile, so it is suspended, unless the present
 * database has seen all of that time (`unbroken`) and still has it in force.
 */
export async function carryKeys({ present, image }: Pair, unbroken: boolean, now: number): Promise<void> {
  const known = await present.read(listKeys);
  await image.tx(async (q) => {
    // A browser that signed out after the backup must not be signed in again.
    await q.delete(sessions);
    const inBackup = await listKeys(q);
    for (const { hash, revokedAt } of inBackup) {
      if (revokedAt !== null) continue;
      const since = known.find((key) => key.hash === hash);
      const set = since?.revokedAt
        ? { liveName: null, revokedAt: since.revokedAt, revokedBy: since.revokedBy }
        : { suspendedAt: since && unbroken ? since.suspendedAt : now };
      await q.update(keys).set(set).where(eq(keys.hash, hash));
    }
    for (const key of known.filter(({ hash }) => !inBackup.some((each) => each.hash === hash))) {
      // No two keys in force share a name, and this is the one in use.
      await q
        .update(keys)
        .set({ liveName: null, revokedAt: now, revokedBy: BUILT_IN_NAMES.terminal })
        .where(and(eq(keys.liveName, key.liveName ?? ""), isNull(keys.revokedAt)));
      await q.insert(keys).values({ ...key, logged: "nothing" });
    }
  });
}
