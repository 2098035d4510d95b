import { createHmac } from "node:crypto";
import { and, eq, isNull, type SQL } from "drizzle-orm";
import { keys } from "@/db/schema";
import type { Store } from "@/db/store";
import type { Caller } from "../shared/caller";
import { foldName } from "../shared/names";
import { fail } from "../shared/problem";
import type { Clock } from "../shared/time";
import { networkOf } from "../system/network-of";
import { createRateLimit } from "../system/rate-limit";
import { BUILT_IN_NAMES } from "./keys";
import { hashToken } from "./tokens";

/** A key in force, and who holds it. */
export type Holder = { caller: Caller; keyHash: string };

type KeySettings = { apiKey?: string; approverKey?: string };

export type Keyring = ReturnType<typeof createKeyring>;

const GUESSES_PER_MINUTE = 20;
const REMEMBERED_ATTEMPTS = 10_000;

/** The two keys of the settings and the named keys, as one. Named keys are read afresh every time. */
export function createKeyring(settings: KeySettings, store: Store, secret: string, now: Clock) {
  // A person chose these, so their hashes are keyed: a copy of the database gives nothing to guess from.
  const hashChosen = (key: string) => createHmac("sha256", secret).update(`key:${key}`).digest("hex");
  const fromSettings = settingsCallers(settings).map(([key, caller]) => ({
    caller,
    keyHash: hashChosen(key),
  }));
  const guesses = createRateLimit(GUESSES_PER_MINUTE, now, "Too many wrong keys came from this address.");
  const rightBefore = new Set<string>();
  const wrongBefore = new Set<string>();
  let everHadKey = fromSettings.length > 0;

  async function named(which: SQL | undefined): Promise<Holder | undefined> {
    const [row] = await store.read((q) =>
      q
        .select()
        .from(keys)
        .where(and(which, isNull(keys.revokedAt)))
        .orderBy(keys.createdAt)
        .limit(1),
    );
    if (row?.suspendedAt) {
      const until = 'until the owner has reviewed the restore. The owner gets in with "paypilot sign-in"';
      fail("unauthorized", `The key "${row.name}" is suspended ${until}.`);
    }
    return row && { caller: { id: row.id, name: row.name, role: row.role }, keyHash: row.hash };
  }

  return {
    fromSettings: fromSettings.map(({ caller }) => caller),

    /** Whether there has never been a key. Revoked ones count. */
    async isKeyless(): Promise<boolean> {
      everHadKey ||= (await store.read((q) => q.select({ id: keys.id }).from(keys).limit(1))).length > 0;
      return !everHadKey;
    },

    /**
     * Once an address has guessed too often, even a right key from the settings is refused there, or
     * the guesser could go on until the answer changed. Those already at work carry on, as do named
     * keys, which are too long to guess.
     */
    async byKey(key: string, address: string): Promise<Holder | undefined> {
      const keyHash = hashChosen(key);
      const attempt = `${address} ${keyHash}`;
      const chosen = fromSettings.find((holder) => holder.keyHash === keyHash);
      if (rightBefore.has(attempt)) return chosen;
      const holder = await named(eq(keys.hash, hashToken(key)));
      // A program that keeps sending one stale key is not guessing.
      if (holder || wrongBefore.has(attempt)) return holder;
      if (chosen) guesses.check(networkOf(address));
      else guesses.take(networkOf(address));
      remember(chosen ? rightBefore : wrongBefore, attempt);
      return chosen;
    },

    async byHash(keyHash: string): Promise<Holder | undefined> {
      return fromSettings.find((holder) => holder.keyHash === keyHash) ?? named(eq(keys.hash, keyHash));
    },

    /** The owner of the settings, or else the named one of longest standing. */
    async owner(): Promise<Holder | undefined> {
      return (
        fromSettings.find(({ caller }) => caller.role === "owner") ??
        named(and(eq(keys.role, "owner"), isNull(keys.suspendedAt)))
      );
    },

    async byName(name: string): Promise<Holder | undefined> {
      const inForce = and(eq(keys.liveName, foldName(name)), isNull(keys.suspendedAt));
      return fromSettings.find(({ caller }) => caller.name === name) ?? named(inForce);
    },
  };
}

/** Alone, the API key is the owner's. Beside an approver's key it can only ask. */
function settingsCallers({ apiKey, approverKey }: KeySettings): [string, Caller][] {
  const callers: [string, Caller][] = [];
  if (approverKey) {
    callers.push([approverKey, { id: "approver-key", name: BUILT_IN_NAMES.approverKey, role: "owner" }]);
  }
  if (apiKey) {
    callers.push([
      apiKey,
      { id: "api-key", name: BUILT_IN_NAMES.apiKey, role: approverKey ? "agent" : "owner" },
    ]);
  }
  return callers;
}

function remember(attempts: Set<string>, attempt: string): void {
  if (attempts.size >= REMEMBERED_ATTEMPTS) attempts.clear();
  attempts.add(attempt);
}
