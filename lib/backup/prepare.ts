import type { Checkpoints } from "../audit/checkpoint";
import { chainAccounts, chainHead } from "../audit/read";
import { pauseAfterRestore } from "../features/restore/pause";
import { carryOver } from "./carry-over";
import type { Pair } from "./carry-over/lineage";

type Occasion = {
  secret: string;
  backupAt: number;
  now: number;
  /** The account that the settings lead to. It may have had no row yet when the backup was taken. */
  account?: string;
  /** The data folder's checkpoints, which outlive a lost database. */
  reached?: Checkpoints;
};

/** Makes the backup's database safe to put in the place of the present one, which it only reads. */
export async function prepareImage(pair: Pair, { secret, backupAt, now, account, reached }: Occasion) {
  const { gaps, ...carried } = await carryOver(pair, secret, now);
  const known = [...(await chainAccounts(pair.image)), ...gaps.keys(), ...(account ? [account] : [])];
  let expired = 0;
  for (const id of new Set(known)) {
    const owner = { store: pair.image, account: id, secret, now: () => now };
    const head = await chainHead({ store: pair.present, account: id });
    const lostHead = (head?.seq ?? 0) > (reached?.[id]?.seq ?? 0) ? head : reached?.[id];
    expired += await pauseAfterRestore(owner, backupAt, { lostHead, gapFrom: gaps.get(id) });
  }
  return { ...carried, expired };
}
