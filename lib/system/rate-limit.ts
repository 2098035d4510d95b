import { fail } from "../shared/problem";
import { type Clock, MINUTE_MS, SECOND_MS } from "../shared/time";

// Bounds the memory that a flood from many addresses can take.
const MAX_TRACKED = 50_000;

/** Counts events by who caused them, a minute at a time. Each server keeps its own counts. */
export function createRateLimit(perMinute: number, now: Clock, tooMany: string) {
  const counts = new Map<string, number>();
  let endsAt = 0;

  function countOf(who: string): number {
    // A minute that lies ahead was begun before the clock was put back.
    if (now() >= endsAt || now() < endsAt - 2 * MINUTE_MS || counts.size > MAX_TRACKED) {
      counts.clear();
      endsAt = now() + MINUTE_MS;
    }
    return counts.get(who) ?? 0;
  }

  function check(who: string): void {
    if (countOf(who) < perMinute) return;
    const seconds = Math.ceil((endsAt - now()) / SECOND_MS);
    fail("rate_limited", `${tooMany} Try again in ${seconds} s.`, { retry_after_seconds: seconds });
  }

  return {
    /** Fails with `rate_limited` if `who` has used up this minute. */
    check,
    /** Checks, then counts one more. */
    take(who: string): void {
      check(who);
      counts.set(who, countOf(who) + 1);
    },
  };
}
