import { PayPalError } from "../paypal/errors";
import type { LastCopy } from "../shared/stored-books";
import { iso, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { isLacking, type PartState } from "./parts";

// A page may show an old list, with its age. A tool never may: money is proposed on what it reads.

const PATIENCE_MS = 2 * SECOND_MS;

/** The answer, marked with `last_copy` if any of it could not be brought up to date in time. */
export async function orLastCopy<Answer>(
  shop: Shop,
  answer: (shop: Shop) => Promise<Answer>,
): Promise<Answer & { last_copy?: LastCopy }> {
  const used: LastCopy[] = [];
  const reply = await answer({ ...shop, onLastCopy: (copy) => used.push(copy) });
  const [as_of] = used.map((copy) => copy.as_of).sort();
  return {
    ...reply,
    last_copy: as_of ? { as_of, error: used.find(({ error }) => error)?.error } : undefined,
  };
}

/**
 * Waits for `reading`. Inside `orLastCopy` a slow one goes on by itself, and a failed one is let go,
 * provided that there is a whole copy: `sources` gives the parts that it is of, or undefined.
 */
export async function awaitReading(
  shop: Shop,
  reading: Promise<unknown>,
  sources: () => Promise<PartState[] | undefined>,
): Promise<void> {
  if (!shop.onLastCopy) return void (await reading);
  let timer: NodeJS.Timeout | undefined;
  const missed = await Promise.race([
    reading.then(
      () => undefined,
      (error: unknown) =>
        error instanceof PayPalError && !isLacking(error)
          ? { error: error.toProblem() }
          : Promise.reject(error),
    ),
    new Promise<object>((resolve) => {
      timer = setTimeout(resolve, PATIENCE_MS, {});
    }),
  ]).finally(() => clearTimeout(timer));
  if (!missed) return;
  const parts = await sources();
  const times = parts?.flatMap(({ syncedAt }) => syncedAt ?? []) ?? [];
  if (times.length !== parts?.length) return void (await reading);
  // An outage takes longer than this to be given up on, so the last attempt tells which it is.
  const error = parts.find((part) => part.error)?.error ?? undefined;
  shop.onLastCopy({ as_of: iso(Math.min(shop.now(), ...times)), error, ...missed });
}
