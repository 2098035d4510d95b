import { issueSession, SESSION_LIFE_MS, spendSession } from "../auth/sessions";
import type { Runtime } from "../server/runtime";
import { SECOND_MS } from "../shared/time";

const SESSION_COOKIE = "paypilot_session";

export function readCookie(request: Request, name = SESSION_COOKIE): string | undefined {
  const pairs = request.headers.get("cookie")?.split(/;\s*/);
  return pairs?.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** The header that signs a browser in as the holder of a key, in place of whoever it was. */
export async function signInHeaders({ store, now }: Runtime, request: Request, keyHash: string) {
  const replaced = readCookie(request);
  const session = await store.tx(async (q) => {
    if (replaced) await spendSession(q, "cookie", replaced, now());
    return issueSession(q, "cookie", keyHash, now());
  });
  return cookieHeaders(request, session, SESSION_LIFE_MS.cookie);
}

export function cookieHeaders(request: Request, value: string, lifeMs: number, name = SESSION_COOKIE) {
  // Behind a proxy we see plain HTTP, but the browser names the address that it really used.
  const secure = request.headers.get("origin")?.startsWith("https:") ? "; Secure" : "";
  const attributes = `Path=/; Max-Age=${lifeMs / SECOND_MS}; HttpOnly; SameSite=Strict${secure}`;
  return { "set-cookie": `${name}=${value}; ${attributes}` };
}
