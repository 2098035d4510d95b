import { randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { auditLog } from "@/db/schema";
import { openSqlite } from "@/db/sqlite";
import type { Opening, Store } from "@/db/store";
import { ConfigurationError, type StorageSettings } from "./settings";

const OWNER_ONLY = 0o600;

export function databasePath({ dataDir }: StorageSettings): string {
  return join(dataDir, "paypilot.db");
}

export function makeDataFolder({ dataDir }: StorageSettings): void {
  inDataFolder(() => mkdirSync(dataDir, { recursive: true, mode: 0o700 }));
}

/** Opens the database, making it if need be. */
export async function openStore(settings: StorageSettings, opening?: Opening): Promise<Store> {
  makeDataFolder(settings);
  if (settings.databaseUrl) {
    const { openPostgres } = await import("@/db/postgres");
    return openPostgres(settings.databaseUrl, opening);
  }
  const path = databasePath(settings);
  // SQLite would let every user of the machine read it.
  if (!existsSync(path)) inDataFolder(() => closeSync(openSync(path, "a", OWNER_ONLY)));
  return openSqlite(path, opening);
}

/** Puts `secret` in the data folder, in place of any other. */
export function keepSecret({ dataDir }: StorageSettings, secret: string): void {
  const draft = join(dataDir, `secret.${process.pid}`);
  inDataFolder(() => {
    writeFileSync(draft, `${secret}\n`, { mode: OWNER_ONLY, flush: true });
    renameSync(draft, join(dataDir, "secret"));
  });
}

/** The signing secret: from the settings, else from the data folder, where it is made on first use. */
export async function loadSecret(settings: StorageSettings, store: Store): Promise<string> {
  if (settings.secret) return settings.secret;
  const path = join(settings.dataDir, "secret");
  const [signed] = await store.read((q) => q.select({ seq: auditLog.seq }).from(auditLog).limit(1));
  // A new secret under an old log would break the chain for good.
  if (!signed && !existsSync(path)) inDataFolder(() => createSecret(path));
  const secret = existsSync(path) && inDataFolder(() => readFileSync(path, "utf8").trim());
  if (secret) return secret;
  throw new ConfigurationError([
    `PAYPILOT_SECRET is unset and ${path} is missing or empty. Put back the secret that signed this database's audit log.`,
  ]);
}

/** A link appears whole or not at all and replaces nothing, so processes that start together agree. */
function createSecret(path: string): void {
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: OWNER_ONLY, flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function inDataFolder<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new ConfigurationError([`PAYPILOT_DATA_DIR cannot be used: ${(error as Error).message}.`]);
  }
}
