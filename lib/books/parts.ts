import { eq } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { bookParts } from "@/db/schema";
import type { Queries } from "@/db/store";
import { PayPalError } from "../paypal/errors";
import { ProblemError } from "../shared/problem";
import { BOOKS_FORMAT, PARTS, type Part } from "../shared/stored-books";
import type { Shop } from "../shop";
import { type BooksTx, writeBooks } from "./transaction";

export type PartState = Omit<typeof bookParts.$inferSelect, "account" | "part">;

export type PartStates = Record<Part, PartState>;

const selectStored = prepared((q, { account }: Slots<{ account: string }>) =>
  q.select().from(bookParts).where(eq(bookParts.account, account)),
);

export function loadParts(shop: Shop): Promise<PartStates> {
  return shop.store.read((q) => selectParts(q, shop));
}

export async function selectParts(q: Queries, shop: Shop): Promise<PartStates> {
  const rows = await selectStored(q, { account: shop.account });
  const unread: PartState = {
    syncedAt: null,
    failedAt: null,
    error: null,
    progress: {},
    format: BOOKS_FORMAT,
  };
  const states = PARTS.map((part) => [part, rows.find((row) => row.part === part) ?? unread]);
  return Object.fromEntries(states) as PartStates;
}

/** Lays `change` over what is stored. So is its `progress`, field by field. */
export async function updatePart(
  books: BooksTx,
  part: Part,
  change: (stored: PartState) => Partial<PartState>,
): Promise<void> {
  const { q, shop } = books;
  const stored = (await selectParts(q, shop))[part];
  const changes = change(stored);
  const state = { ...stored, ...changes, progress: { ...stored.progress, ...changes.progress } };
  if (state.error?.code !== stored.error?.code || (stored.syncedAt === null && state.syncedAt !== null))
    books.touch();
  await q
    .insert(bookParts)
    .values({ ...state, account: shop.account, part })
    .onConflictDoUpdate({ target: [bookParts.account, bookParts.part], set: state });
}

/** Keeps PayPal's failure on the part, for the screen and so that the background backs off. */
export async function notingFailure<T>(shop: Shop, part: Part, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof PayPalError) {
      const failure = { failedAt: shop.now(), error: error.toProblem() };
      await writeBooks(shop, (books) => updatePart(books, part, () => failure));
    }
    throw error;
  }
}

export function isLacking(problem: { code: string } | null | undefined): boolean {
  return problem?.code === "paypal_feature_missing";
}

/** For what an answer can do without, such as Transaction Search in an account that only invoices. */
export async function ifFeatureEnabled<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ProblemError && isLacking(error)) return undefined;
    throw error;
  }
}
