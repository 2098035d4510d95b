import { parseArgs } from "node:util";
import type { Store } from "@/db/store";
import { lockAccount } from "../audit/chain";
import { createKeyring, type Holder } from "../auth/keyring";
import { addKey, BUILT_IN_NAMES, listKeys } from "../auth/keys";
import { issueLink, SESSION_LIFE_MS } from "../auth/sessions";
import { accountOf } from "../server/account";
import { DEFAULT_PORT, environment, parseSettings } from "../server/settings";
import { loadSecret } from "../server/storage";
import { foldName } from "../shared/names";
import { MINUTE_MS } from "../shared/time";
import { parsePort } from "./usage";
import { withStore } from "./with-store";

const actor = BUILT_IN_NAMES.terminal;

/** Whoever can run this can read the database and add a key, so the link gives them nothing new. */
export async function signIn(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { port: { type: "string" } } });
  const local = `http://127.0.0.1:${parsePort(values.port ?? `${DEFAULT_PORT}`)}`;
  const settings = parseSettings(environment());
  const url = values.port ? local : (settings.url ?? local);

  await withStore(async (store) => {
    const secret = await loadSecret(settings, store);
    const keyring = createKeyring(settings, store, secret, Date.now);
    if (!settings.paypal && (await keyring.isKeyless())) {
      console.error("This simulator has no keys, so whoever opens it is the owner:");
      return console.log(url);
    }
    const { caller, keyHash } = (await keyring.owner()) ?? (await addOwner(store));
    const code = await store.tx(async (q) => {
      const { log } = await lockAccount(q, { ...accountOf(settings.paypal), secret, now: Date.now });
      const summary = `${actor} made a single-use sign-in code for "${caller.name}".`;
      await log({ event: "key.code_made", actor, summary });
      return issueLink(q, "code", keyHash, Date.now());
    });
    const minutes = SESSION_LIFE_MS.code / MINUTE_MS;
    console.error(
      `With the server running, open this within ${minutes} minutes. It signs one browser in as "${caller.name}":`,
    );
    console.log(`${url}/#pass=${code}`);
  });
  return 0;
}

async function addOwner(store: Store): Promise<Holder> {
  const { row } = await store.tx(async (q) => {
    const taken = new Set((await listKeys(q)).map(({ liveName }) => liveName));
    let name = "Owner";
    for (let next = 2; taken.has(foldName(name)); next++) name = `Owner ${next}`;
    return addKey(q, { name, role: "owner", byLink: true }, { by: actor, at: Date.now() });
  });
  console.error(`No owner's key was in force, so there is now one named "${row.name}".`);
  return { caller: { id: row.id, name: row.name, role: row.role }, keyHash: row.hash };
}
