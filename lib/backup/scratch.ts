import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openSqlite } from "@/db/sqlite";
import type { Store } from "@/db/store";

/** A private folder in `parent`, for as long as `work` takes. The system's own is often too small. */
export async function withScratch<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(parent, ".paypilot-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  return work(folder).finally(() => {
    process.off("exit", remove);
    remove();
  });
}

/** Opening the database of an older backup brings it up to date. */
export async function withImage<T>(path: string, work: (image: Store) => Promise<T>): Promise<T> {
  const image = openSqlite(path);
  return work(image).finally(() => image.close());
}
