import { issueSession, SESSION_LIFE_MS } from "../auth/sessions";
import type { Runtime } from "../server/runtime";
import { SECOND_MS } from "../shared/time";

const SESSION_COOKIE = "paypilot_session";

export function readCookie(request: Request, name = SESSION_COOKIE): string | undefined {
  const pairs = request.headers.get("cookie")?.split(/;\s*/);
  return pairs?.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** The header that signs a browser in as the holder of a key. */
export async function signInHeaders({ store, now }: Runtime, request: Request, keyHash: string) {
  const session = await store.tx((q) => issueSession(q, "cookie", keyHash, now()));
  return cookieHeaders(request, session, SESSION_LIFE_MS.cookie);
}

export function cookieHeaders(request: Request, value: string, lifeMs: number, name = SESSION_COOKIE) {
  // Behind a proxy we see plain HTTP, but the browser names the address that it really used.
  const secure = request.headers.get("origin")?.startsWith("https:") ? "; Secure" : "";
  const attributes = `Path=/; Max-Age=${lifeMs / SECOND_MS}; HttpOnly; SameSite=Strict${secure}`;
  return { "set-cookie": `${name}=${value}; ${attributes}` };
}
