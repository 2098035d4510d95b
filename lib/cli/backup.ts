import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { backUp } from "../backup/backup";
import { restore as restoreFrom } from "../backup/restore";
import { accountOf } from "../server/account";
import { type Environment, environment, parseSettings, parseStorageSettings } from "../server/settings";
import { loadSecret } from "../server/storage";
import { fail } from "../shared/problem";
import { describeVerdict } from "./audit";
import { untilStopped } from "./until-stopped";
import { UsageError } from "./usage";
import { withStore } from "./with-store";

/** A broken log is backed up too, since that is when a copy matters most. The exit code tells of it. */
export async function backup(args: string[]): Promise<number> {
  const file = theFile(parseArgs({ args, allowPositionals: true }).positionals, "backup");
  exitWhenStopped();
  return withStore(async (store, settings) => {
    const secret = await loadSecret(settings, store);
    const verdicts = await backUp({ store, secret, settings }, file, Date.now()).catch(explainFileError);
    const care = settings.secret
      ? "Restoring it takes the same PAYPILOT_SECRET, which is not in it."
      : "It holds the signing secret, so keep it as private as the data folder.";
    console.log([`Wrote ${file}, and read it back. ${care}`, ...verdicts.map(describeVerdict)].join("\n"));
    return verdicts.every(({ intact }) => intact) ? 0 : 1;
  });
}

export async function restore(args: string[]): Promise<number> {
  const { positionals, values } = parseArgs({
    args,
    allowPositionals: true,
    options: { replace: { type: "boolean", default: false } },
  });
  const file = theFile(positionals, "restore");
  const env = environment();
  const settings = parseStorageSettings(env);
  exitWhenStopped();
  const restored = await restoreFrom(settings, file, {
    replace: values.replace,
    now: Date.now(),
    account: accountIn(env),
  }).catch(explainFileError);

  const { takenAt, verdicts, expired, keysInForce, suspendedKeys, replaced, requests, policyChanges } =
    restored;
  const lines = [
    `Restored the backup of ${takenAt}.`,
    ...verdicts.map(describeVerdict),
    replaced && `What was there before is in ${replaced}.`,
    requests > 0 &&
      `What it knew of ${requests} ${requests === 1 ? "action" : "actions"} since the backup is kept.`,
    policyChanges.length > 0 && `Its policy is kept, in which you had ${policyChanges.join("; ")}.`,
    expired > 0 && `${expired} waiting ${expired === 1 ? "card has" : "cards have"} expired.`,
    keysInForce.length > 0 && `Keys in force: ${keysInForce.join(", ")}. Revoke any that should not be.`,
    suspendedKeys.length > 0 &&
      `Suspended until the owner's review, since any may have been revoked: ${suspendedKeys.join(", ")}.`,
    settings.databaseUrl && "In every other server's data folder, delete audit-checkpoint.json.",
    "Sending is paused. Start the server, sign in as the owner, and review what PayPal did since.",
    'With the server running, "paypilot sign-in" prints a link that signs the owner in. It takes no key.',
  ];
  console.log(lines.filter(Boolean).join("\n"));
  return 0;
}

function theFile([file, extra]: string[], command: string): string {
  if (!file || extra !== undefined) throw new UsageError(`Say "${command} FILE", with one file.`);
  return resolve(file);
}

/** A restore needs no PayPal credentials, so it does without them. */
function accountIn(env: Environment): string | undefined {
  try {
    return accountOf(parseSettings(env).paypal).account;
  } catch {
    return undefined;
  }
}

/** Through `exit`, which removes the working copies. */
function exitWhenStopped(): void {
  untilStopped().then(() => process.exit(130));
}

function explainFileError(error: NodeJS.ErrnoException): never {
  if (error.syscall) fail("file_unusable", `A file could not be read or written: ${error.message}.`);
  throw error;
}
