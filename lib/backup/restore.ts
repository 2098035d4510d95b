import { existsSync } from "node:fs";
import { join } from "node:path";
import { copyStore, isEmpty } from "@/db/copy";
import type { Store } from "@/db/store";
import { readCheckpoints, writeCheckpoints } from "../audit/checkpoint";
import { type Verdict, verifyAll } from "../audit/verify";
import { listKeys, suspendedKeys } from "../auth/keys";
import { withScratch } from "../server/scratch";
import type { StorageSettings } from "../server/settings";
import { keepSecret, loadSecret, makeDataFolder, openStore } from "../server/storage";
import { fail, ProblemError } from "../shared/problem";
import { iso } from "../shared/time";
import { backUp } from "./backup";
import type { Carried } from "./carry-over";
import { type Header, isSealedBy, unpack } from "./file";
import { withImage } from "./image";
import { prepareImage } from "./prepare";

type Options = { replace: boolean; now: number; account?: string };

export type Restored = Pick<Carried, "requests" | "policyChanges"> & {
  takenAt: string;
  verdicts: Verdict[];
  expired: number;
  keysInForce: string[];
  suspendedKeys: string[];
  /** The backup of what was there before. */
  replaced?: string;
};

/** All is checked and prepared on a copy. The database itself changes once, in one transaction. */
export async function restore(settings: StorageSettings, file: string, options: Options): Promise<Restored> {
  if (!existsSync(file)) fail("not_found", `There is no file ${file}.`);
  makeDataFolder(settings);
  return withScratch(settings.dataDir, async (folder) => {
    const copy = join(folder, "copy.db");
    const header = await unpack(file, copy);
    const secret = secretOf(header, settings, file);
    return withImage(copy, async (image) => {
      const verdicts = await verifyAll({ store: image, secret }, header.checkpoints);
      const store = await openStore(settings, { exclusive: true }).catch(orMoveAside);
      try {
        const replaced = await setAside({ store, secret, settings }, options);
        const { unbroken, ...prepared } = await prepareImage(
          { present: store, image },
          {
            ...options,
            secret,
            backupAt: Date.parse(header.taken_at),
            reached: await readCheckpoints(settings.dataDir).catch(() => undefined),
          },
        );
        const writeFiles = async () => {
          if (!settings.secret) keepSecret(settings, secret);
          await writeCheckpoints(settings.dataDir, header.checkpoints);
        };
        // First where that harms nothing that is there, so that a kill leaves no database without its secret.
        const filesFirst = unbroken || !replaced;
        if (filesFirst) await writeFiles();
        await copyStore(image, store);
        if (!filesFirst) await writeFiles();
        await store.analyze();
        return { takenAt: header.taken_at, verdicts, replaced, ...prepared, ...(await keyNames(store)) };
      } finally {
        await store.close();
      }
    });
  });

  function orMoveAside(error: unknown): never {
    throw settings.databaseUrl ? error : unreadable(error);
  }
}

async function keyNames(store: Store) {
  const suspended = (await store.read(suspendedKeys)).map(({ name }) => name);
  const live = (await store.read(listKeys)).filter(({ liveName }) => liveName).map(({ name }) => name);
  return { keysInForce: live.filter((name) => !suspended.includes(name)), suspendedKeys: suspended };
}

function secretOf(header: Header, settings: StorageSettings, file: string): string {
  const secret = settings.secret ?? header.secret;
  if (!secret) fail("wrong_secret", `${file} was made with PAYPILOT_SECRET set. Set it to the same value.`);
  if (isSealedBy(header, secret)) return secret;
  if (!settings.secret) fail("backup_damaged", `${file} has been changed since it was written.`);
  const where = header.secret ? 'the "secret" in its first line' : "the value that it had then";
  fail(
    "wrong_secret",
    `${file} was made under another secret, or was changed. Set PAYPILOT_SECRET to ${where}.`,
  );
}

type Place = { store: Store; secret: string; settings: StorageSettings };

async function setAside({ store, secret, settings }: Place, { replace, now }: Options) {
  if (await isEmpty(store).catch((error) => Promise.reject(unreadable(error)))) return undefined;
  if (!replace) {
    fail(
      "database_not_empty",
      "The database holds data already. Add --replace to back that up and replace it.",
    );
  }
  const file = join(settings.dataDir, `replaced-${iso(now).replaceAll(":", "-")}.backup`);
  // Its own secret may be the very thing that was lost.
  const own = await loadSecret(settings, store).catch(() => secret);
  await backUp({ store, secret: own, settings }, file, now).catch((error) =>
    Promise.reject(unreadable(error)),
  );
  return file;
}

function unreadable(error: unknown): unknown {
  if (
    !(error instanceof ProblemError) ||
    !["storage_unavailable", "checkpoint_unreadable"].includes(error.code)
  )
    return error;
  const cause = error.cause instanceof Error ? error.cause.message : error.message;
  const advice = "If it is damaged, restore into an empty data folder or an empty database.";
  return new ProblemError(error.code, `What is there now could not be set aside (${cause}). ${advice}`);
}
