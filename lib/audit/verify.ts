import type { Shop } from "../shop";
import { FIRST_LINK, hashEntry } from "./chain";
import type { Checkpoints } from "./checkpoint";
import { allEntries, chainAccounts, chainHead } from "./read";

export type Verdict = {
  account: string;
  /** How many entries hold, counted from the first. */
  entries: number;
  /** The entry that the checkpoint vouches for. A cut after it could not be seen. */
  checkpoint: number | null;
} & ({ intact: true } | { intact: false; first_bad: number; reason: string });

/** Walks one account's chain from its first entry. */
export async function verifyChain(
  log: Pick<Shop, "store" | "account" | "secret">,
  checkpoint?: Checkpoints[string],
): Promise<Verdict> {
  // Read before the walk, so that what a running server appends meanwhile is no fault.
  const head = await chainHead(log);
  let entries = 0;
  let previous = FIRST_LINK;
  const tally = () => ({ account: log.account, entries, checkpoint: checkpoint?.seq ?? null });
  const broken = (why: string, seq = entries + 1): Verdict => ({
    ...tally(),
    intact: false,
    first_bad: seq,
    reason: `Entry ${seq} ${why}.`,
  });

  for await (const entry of allEntries(log)) {
    if (entry.seq <= entries) return broken("does not belong to the chain", entry.seq);
    if (entry.seq > entries + 1) return broken("is missing");
    if (entry.hash !== hashEntry(log.secret, previous, entry)) {
      return broken(`was changed or moved${entries === 0 ? ", or was written under another secret" : ""}`);
    }
    if (entry.seq === checkpoint?.seq && entry.hash !== checkpoint.hash) {
      return broken("is not the one in the checkpoint: the log was cut back and written again");
    }
    entries = entry.seq;
    previous = entry.hash;
  }
  const known = Math.max(head?.seq ?? 0, checkpoint?.seq ?? 0);
  if (entries < known)
    return broken(`is missing: the log had reached entry ${known}, and its end was cut off`);
  return { ...tally(), intact: true };
}

/** Every chain in the database, and every one that the checkpoint says should be there. */
export async function verifyAll(
  { store, secret }: Pick<Shop, "store" | "secret">,
  checkpoints: Checkpoints,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const account of new Set([...(await chainAccounts(store)), ...Object.keys(checkpoints)])) {
    verdicts.push(await verifyChain({ store, secret, account }, checkpoints[account]));
  }
  return verdicts;
}
