import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, eq, gt } from "drizzle-orm";
import { bookCustomers, bookHeads } from "@/db/schema";
import type { Shop } from "../../shop";
import { toPerson } from "../customers";
import { singleFlight } from "../together";
import { perAccount } from "./per-account";

const PEOPLE_A_SLICE = 1000;

export type Listed = { id: string; name: string; words: string };

const memoryOf = perAccount((): { mark?: number; people: Listed[] } => ({ people: [] }));

/** Every customer. They are read again only when one has come, gone or been given a name. */
export async function everyone(shop: Shop): Promise<readonly Listed[]> {
  const memory = memoryOf(shop);
  const [head] = await shop.store.read((q) =>
    q.select({ mark: bookHeads.customersMark }).from(bookHeads).where(eq(bookHeads.account, shop.account)),
  );
  const mark = head?.mark ?? 0;
  if (memory.mark === mark) return memory.people;
  const people = await singleFlight(shop, `people ${mark}`, () => read(shop));
  Object.assign(memory, { mark, people });
  return people;
}

async function read(shop: Shop): Promise<Listed[]> {
  const { account, id, names, email, words } = bookCustomers;
  const people: Listed[] = [];
  for (;;) {
    const rows = await shop.store.read((q) =>
      q
        .select({ id, names, email, words })
        .from(bookCustomers)
        .where(and(eq(account, shop.account), gt(id, people.at(-1)?.id ?? "")))
        .orderBy(id)
        .limit(PEOPLE_A_SLICE),
    );
    people.push(...rows.map((row) => ({ id: row.id, name: toPerson(row).name, words: row.words })));
    if (rows.length < PEOPLE_A_SLICE) return people;
    await letOthersRun();
  }
}
