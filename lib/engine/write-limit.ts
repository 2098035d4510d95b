import { and, between, count, eq, inArray, ne } from "drizzle-orm";
import { requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Channel } from "../shared/action";
import { fail } from "../shared/problem";
import { MINUTE_MS } from "../shared/time";
import type { Shop } from "../shop";
import { TRUST } from "./cause";
import type { Asker } from "./store-request";

const MOST_WRITES = 20;
const WINDOW_MS = 10 * MINUTE_MS;

const FROM_MODELS = (Object.keys(TRUST) as Channel[]).filter((channel) => TRUST[channel].model);

/** Bounds what a model that loops can do with no person looking. `q` holds the account's lock. */
export async function requireWritesLeft(
  q: Queries,
  shop: Shop,
  { requesterId, channel }: Asker,
): Promise<void> {
  if (!TRUST[channel].model) return;
  const now = shop.now();
  const [made] = await q
    .select({ total: count() })
    .from(requests)
    .where(
      and(
        eq(requests.account, shop.account),
        eq(requests.requesterId, requesterId),
        // Not beyond another server's clock: after ours is put back, those ahead would count until it caught up.
        between(requests.createdAt, now - WINDOW_MS + 1, now + MINUTE_MS),
        inArray(requests.channel, FROM_MODELS),
        ne(requests.approval, "person"),
      ),
    );
  if ((made?.total ?? 0) < MOST_WRITES) return;
  fail(
    "too_many_writes",
    `A model may make ${MOST_WRITES} changes without a Confirm in 10 minutes, and this key has. For a list, use batch_create, or invoice_remind with "invoices": each makes one card.`,
  );
}
