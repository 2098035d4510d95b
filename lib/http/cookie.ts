import { issuePass, PASS_LIFE_MS } from "../auth/passes";
import type { Runtime } from "../runtime";
import { SECOND_MS } from "../time";

const SESSION_COOKIE = "paypilot_session";

export function readCookie(request: Request, name = SESSION_COOKIE): string | undefined {
  const pairs = request.headers.get("cookie")?.split(/;\s*/);
  return pairs?.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** The header that signs a browser in as the holder of a key. */
export async function signInHeaders({ store, now }: Runtime, request: Request, keyHash: string) {
  const pass = await store.tx((q) => issuePass(q, "cookie", keyHash, now()));
  return cookieHeaders(request, pass, PASS_LIFE_MS.cookie);
}

export function cookieHeaders(request: Request, value: string, lifeMs: number, name = SESSION_COOKIE) {
  // Behind a proxy we see plain HTTP, but the browser names the address that it really used.
  const secure = request.headers.get("origin")?.startsWith("https:") ? "; Secure" : "";
  const attributes = `Path=/; Max-Age=${lifeMs / SECOND_MS}; HttpOnly; SameSite=Strict${secure}`;
  return { "set-cookie": `${name}=${value}; ${attributes}` };
}
