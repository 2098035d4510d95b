import type { Store } from "@/db/store";
import type { Shop } from "../shop";

// PayPal does not publish its rate limits. Four at once is brisk for a person who waits, and modest.
const AT_ONCE = 4;

const running = new WeakMap<Store, Map<string, Promise<unknown>>>();

function jobsOf(shop: Shop): Map<string, Promise<unknown>> {
  const jobs = running.get(shop.store) ?? new Map();
  running.set(shop.store, jobs);
  return jobs;
}

/** Joins the job of this name if it is under way, so that many questions cost PayPal one read. */
export function singleFlight<T>(shop: Shop, name: string, job: () => Promise<T>): Promise<T> {
  const jobs = jobsOf(shop);
  const key = `${shop.account} ${name}`;
  const started = jobs.get(key) ?? job().finally(() => jobs.delete(key));
  jobs.set(key, started);
  return started as Promise<T>;
}

/** As `singleFlight`, but never joins a job that began before this call. */
export async function singleFlightFromNow<T>(shop: Shop, name: string, job: () => Promise<T>): Promise<T> {
  await Promise.allSettled([jobsOf(shop).get(`${shop.account} ${name}`)]);
  return singleFlight(shop, name, job);
}

/** `Promise.all`, except that nothing is left running behind a failure. */
export async function allEnded<const T extends readonly unknown[]>(work: T) {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Maps a few at a time, in order, and starts no more after a failure. */
export async function mapLimit<T, R>(items: T[], each: (item: T) => Promise<R>): Promise<R[]> {
  const queue = [...items.entries()];
  const results: R[] = [];
  const lane = async () => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      results[next[0]] = await each(next[1]).catch((error: unknown) => {
        queue.length = 0;
        throw error;
      });
    }
  };
  await allEnded(Array.from({ length: AT_ONCE }, lane));
  return results;
}
