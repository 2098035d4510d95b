import { and, eq, isNull } from "drizzle-orm";
import { auditLog, keys, sessions, simulators } from "@/db/schema";
import type { Store } from "@/db/store";
import { chainHead } from "../audit/read";
import { BUILT_IN_NAMES, listKeys } from "../auth/keys";

/** What must not go back in time, taken from the database that `image` is about to replace. */
export async function carryOver(present: Store, image: Store, now: number): Promise<void> {
  await keepRevocations(present, image, now);
  await keepSimulators(present, image);
}

/** A browser that signed out after the backup must not be signed in again. */
export async function endSignIns(image: Store): Promise<void> {
  await image.tx((q) => q.delete(sessions));
}

/** A key made since the backup ends too, but keeps its row, so that the server does not turn keyless. */
async function keepRevocations(present: Store, image: Store, now: number): Promise<void> {
  const known = await present.read(listKeys);
  await image.tx(async (q) => {
    for (const key of known) {
      const ended = {
        liveName: null,
        revokedAt: key.revokedAt ?? now,
        revokedBy: key.revokedBy ?? BUILT_IN_NAMES.terminal,
      };
      await q
        .insert(keys)
        .values({ ...key, ...ended, logged: "nothing" })
        .onConflictDoNothing();
      if (key.revokedAt === null) continue;
      await q
        .update(keys)
        .set(ended)
        .where(and(eq(keys.hash, key.hash), isNull(keys.revokedAt)));
    }
  });
}

/** The simulator stands for PayPal, which forgets nothing. It stays if it is the backup's own, grown older. */
async function keepSimulators(present: Store, image: Store): Promise<void> {
  for (const { account, state } of await present.read((q) => q.select().from(simulators))) {
    const head = await chainHead({ store: image, account });
    if (!head) continue;
    const atHead = and(eq(auditLog.account, account), eq(auditLog.seq, head.seq));
    const [entry] = await present.read((q) => q.select().from(auditLog).where(atHead));
    if (entry?.hash !== head.hash) continue;
    await image.tx((q) => q.update(simulators).set({ state }).where(eq(simulators.account, account)));
  }
}
