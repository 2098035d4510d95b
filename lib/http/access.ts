import type { Holder } from "../auth/keyring";
import { BUILT_IN_NAMES } from "../auth/keys";
import { readPass } from "../auth/passes";
import type { Caller } from "../caller";
import { fail } from "../problem";
import type { Runtime } from "../runtime";
import type { Shop } from "../shop";
import { readCookie } from "./cookie";

/** Who is calling, and whose shop they work in. There is no `keyHash` while there are no keys. */
export type Access = { shop: Shop; caller: Caller; keyHash?: string };

const KEYLESS_OWNER: Caller = { id: "keyless", name: BUILT_IN_NAMES.keyless, role: "owner" };

/** Works from the headers alone, so that nobody without a key can make us read a body. */
export async function identify(runtime: Runtime, request: Request, address: string): Promise<Access> {
  const { keyring, shop } = runtime;
  if (await keyring.isKeyless()) {
    if (shop.mode === "simulator") return { shop, caller: KEYLESS_OWNER };
    fail(
      "no_key",
      'PayPilot does not work a real PayPal account without a key. Run "paypilot keys add NAME --role owner", or set PAYPILOT_API_KEY and restart.',
    );
  }
  const key = keyOf(request);
  const holder = key ? await keyring.byKey(key, address) : await signedIn(runtime, request);
  if (holder) return { shop, ...holder };
  fail(
    "unauthorized",
    key
      ? "That key is wrong, or has been revoked."
      : 'This needs a key. Sign in, or send it as "Authorization: Bearer KEY" or "X-API-Key: KEY".',
  );
}

function keyOf({ headers }: Request): string | undefined {
  const [, bearer] = /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "") ?? [];
  return bearer ?? headers.get("x-api-key") ?? undefined;
}

async function signedIn({ store, keyring, now }: Runtime, request: Request): Promise<Holder | undefined> {
  const pass = readCookie(request);
  const keyHash = pass && (await store.read((q) => readPass(q, "cookie", pass, now())));
  return keyHash ? keyring.byHash(keyHash) : undefined;
}
