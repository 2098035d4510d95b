import { once } from "node:events";
import { parseArgs } from "node:util";
import type { Store } from "@/db/store";
import { readCheckpoints } from "../audit/checkpoint";
import { chainAccounts, exportLines } from "../audit/read";
import { type Verdict, verifyAll } from "../audit/verify";
import type { StorageSettings } from "../server/settings";
import { loadSecret } from "../server/storage";
import { UsageError } from "./usage";
import { withStore } from "./with-store";

export async function audit(args: string[]): Promise<number> {
  const verb = parseArgs({ args, allowPositionals: true }).positionals.join(" ");
  if (verb === "verify") return withStore(verify);
  if (verb === "export") return withStore(exportAll);
  throw new UsageError('Say "audit verify" or "audit export".');
}

async function verify(store: Store, settings: StorageSettings): Promise<number> {
  const verdicts = await verdictsOf(store, settings);
  console.log(verdicts.map(describeVerdict).join("\n") || "The audit log has no entries yet.");
  return verdicts.every(({ intact }) => intact) ? 0 : 1;
}

/** A broken log is exported whole too, since that is when somebody needs to read it. */
async function exportAll(store: Store, settings: StorageSettings): Promise<number> {
  for (const account of await chainAccounts(store)) {
    for await (const line of exportLines({ store, account })) {
      if (!process.stdout.write(line)) await once(process.stdout, "drain");
    }
  }
  const broken = (await verdictsOf(store, settings)).filter(({ intact }) => !intact);
  for (const verdict of broken) console.error(describeVerdict(verdict));
  return broken.length === 0 ? 0 : 1;
}

async function verdictsOf(store: Store, settings: StorageSettings): Promise<Verdict[]> {
  return verifyAll(
    { store, secret: await loadSecret(settings, store) },
    await readCheckpoints(settings.dataDir),
  );
}

export function describeVerdict(verdict: Verdict): string {
  const { account, entries, checkpoint } = verdict;
  if (!verdict.intact) return `${account}: the chain is BROKEN. ${verdict.reason}`;
  const end = checkpoint
    ? `The checkpoint is at entry ${checkpoint}.`
    : "There is no checkpoint, so a cut end would not show.";
  return `${account}: the chain holds, with ${entries} ${entries === 1 ? "entry" : "entries"}. ${end}`;
}
