import { openSqlite } from "@/db/sqlite";
import type { Store } from "@/db/store";

/** Opening the database of an older backup brings it up to date. */
export async function withImage<T>(path: string, work: (image: Store) => Promise<T>): Promise<T> {
  const image = openSqlite(path);
  return work(image).finally(() => image.close());
}
