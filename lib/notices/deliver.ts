import { and, eq, inArray, isNotNull, isNull, not, notBetween, or, sql } from "drizzle-orm";
import { notices } from "@/db/schema";
import { CLOCK_SKEW_MS, MINUTE_MS, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { log } from "../system/log";
import type { Content, Failure, Receiver } from "./notice";

const LONGEST_PAUSE_MS = 5 * MINUTE_MS;
const SUBJECTS_A_QUERY = 500;

/** Something to announce. `subject` and `key` together make it happen once. */
export type News = { subject: string; key: string; content(): Promise<Content> };

export function recordedAs({ name }: Receiver, key: string): string {
  return name === "webhook" ? key : `${name}:${key}`;
}

/** One that is put off for longer than any pause was so before the clock was put back. */
export function retryIsDue(now: number, dueBy = now) {
  return notBetween(notices.retryAt, dueBy + 1, now + LONGEST_PAUSE_MS + CLOCK_SKEW_MS);
}

/** Those that are neither delivered nor resting. It takes no lock, which a claim does. */
export async function stillDue(shop: Shop, receiver: Receiver, all: News[]): Promise<News[]> {
  const settled = new Set<string>();
  for (let start = 0; start < all.length; start += SUBJECTS_A_QUERY) {
    const subjects = all.slice(start, start + SUBJECTS_A_QUERY).map(({ subject }) => subject);
    const notDue = or(isNull(notices.retryAt), not(retryIsDue(shop.now())));
    const rows = await shop.store.read((q) =>
      q
        .select()
        .from(notices)
        .where(and(inArray(notices.subject, subjects), notDue)),
    );
    for (const { subject, event } of rows) settled.add(`${subject} ${event}`);
  }
  return all.filter(({ subject, key }) => !settled.has(`${subject} ${recordedAs(receiver, key)}`));
}

/** One attempt, unless another server is making it. "pause": the receiver is not to be sent more just now. */
export async function deliverOnce(shop: Shop, receiver: Receiver, news: News): Promise<"pause" | undefined> {
  const { subject, key } = news;
  const event = recordedAs(receiver, key);
  const attempts = await claim(shop, subject, event, receiver.claimMs);
  if (!attempts) return undefined;
  const notice = { id: `${subject}:${key}`, mode: shop.mode, ...(await news.content()) };
  const failure = await receiver.deliver(notice, shop.now());
  if (failure)
    log.warn("A notice was not delivered", { to: receiver.name, id: notice.id, attempts, why: failure.why });
  await record(shop, subject, event, attempts, failure);
  return failure?.pauseMs ? "pause" : undefined;
}

/** The attempt's number, unless another server got there first. */
async function claim({ store, account, now }: Shop, subject: string, event: string, claimMs: number) {
  const retryAt = now() + claimMs;
  const [claimed] = await store.tx((q) =>
    q
      .insert(notices)
      .values({ account, subject, event, attempts: 1, retryAt })
      .onConflictDoUpdate({
        target: [notices.subject, notices.event],
        set: { attempts: sql`${notices.attempts} + 1`, retryAt },
        setWhere: retryIsDue(now()),
      })
      .returning({ attempts: notices.attempts }),
  );
  return claimed?.attempts;
}

async function record(shop: Shop, subject: string, event: string, attempts: number, failure?: Failure) {
  const pauseMs = Math.min(Math.max(2 ** attempts * SECOND_MS, failure?.pauseMs || 0), LONGEST_PAUSE_MS);
  // A late failure must not undo what another server has since delivered.
  const open = and(eq(notices.subject, subject), eq(notices.event, event), isNotNull(notices.retryAt));
  const retryAt = failure ? Math.round(shop.now() + pauseMs) : null;
  await shop.store.tx((q) => q.update(notices).set({ retryAt }).where(open));
}
