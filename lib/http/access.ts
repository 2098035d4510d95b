import type { Holder } from "../auth/keyring";
import { BUILT_IN_NAMES } from "../auth/keys";
import { readSession } from "../auth/sessions";
import type { Visitor } from "../demo/public/visitors";
import type { Runtime } from "../server/runtime";
import type { Caller } from "../shared/caller";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { readCookie } from "./cookie";

/** Who is calling, and whose shop they work in. There is no `keyHash` while there are no keys. */
export type Access = { shop: Shop; caller: Caller; keyHash?: string; visitor?: Visitor };

export const SHOP_PATH = "/api/demo/shop";
export const SHOP_COOKIE = "paypilot_shop";

const KEYLESS_OWNER: Caller = { id: "keyless", name: BUILT_IN_NAMES.keyless, role: "owner" };

/** Works from the headers alone, so that nobody without a key can make us read a body. */
export async function identify(runtime: Runtime, request: Request, address: string): Promise<Access> {
  const { keyring, shop, visitors } = runtime;
  if (visitors) {
    const key = shopKeyOf(request);
    if (!key)
      fail("no_shop", `Each visitor of this demo has a shop of their own. POST ${SHOP_PATH} opens one.`);
    const visitor = visitors.find(key) ?? fail("shop_closed", "Your sample shop has closed. Open a new one.");
    return { shop: visitor.shop, caller: KEYLESS_OWNER, visitor };
  }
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

/** What leads to a visitor's shop in the public demo. */
export function shopKeyOf(request: Request): string | undefined {
  return keyOf(request) ?? readCookie(request, SHOP_COOKIE);
}

function keyOf({ headers }: Request): string | undefined {
  const [, bearer] = /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "") ?? [];
  return bearer ?? headers.get("x-api-key") ?? undefined;
}

async function signedIn({ store, keyring, now }: Runtime, request: Request): Promise<Holder | undefined> {
  const session = readCookie(request);
  const keyHash = session && (await store.read((q) => readSession(q, "cookie", session, now())));
  return keyHash ? keyring.byHash(keyHash) : undefined;
}
