import { existsSync } from "node:fs";
import type { Store } from "@/db/store";
import { environment, parseStorageSettings, type StorageSettings } from "../server/settings";
import { databasePath, openStore } from "../server/storage";
import { fail } from "../shared/problem";

/** For a command that works on the database alone, whether or not a server is using it. */
export async function withStore<T>(
  work: (store: Store, settings: StorageSettings) => Promise<T>,
  { create = false } = {},
): Promise<T> {
  const settings = parseStorageSettings(environment());
  // Run in the wrong folder, a command must not report that all is well with an empty database.
  if (!create && !settings.databaseUrl && !existsSync(databasePath(settings))) {
    fail(
      "not_found",
      `There is no database at ${databasePath(settings)}. Check the folder, or PAYPILOT_DATA_DIR.`,
    );
  }
  const store = await openStore(settings);
  return work(store, settings).finally(() => store.close());
}
