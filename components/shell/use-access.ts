import { useCallback, useEffect, useMemo, useState } from "react";
import type { SessionReply } from "@/lib/http/replies";
import { type ApiError, api, KEY_IN_DOUBT, toApiError } from "../data/api";
import type { Session } from "../data/session";

const PATH = "/api/session";

type Access = { reply?: SessionReply & { skewMs: number }; error?: ApiError };

const granted = (reply: SessionReply): Access => ({
  reply: { ...reply, skewMs: Date.parse(reply.now) - Date.now() },
});

/** A phone's single-use pass, taken out of the address so that no history or bookmark keeps it. */
function takePass(): string | null {
  const code = new URLSearchParams(location.hash.slice(1)).get("pass");
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code;
}

/** Who this browser is signed in as. The key goes to the server once, and an HttpOnly cookie stands for it. */
export function useAccess() {
  const [{ reply, error }, setAccess] = useState<Access>({});
  const [passError, setPassError] = useState<ApiError>();

  const refresh = useCallback(async () => {
    try {
      const next = granted(await api<SessionReply>(PATH));
      setAccess(next);
    } catch (thrown) {
      const error = toApiError(thrown);
      setAccess((before) => {
        // A server that is restarting has signed nobody out.
        if (before.reply && error.status !== 401) return before;
        return { error };
      });
    }
  }, []);

  const signIn = useCallback(async (body: { key: string } | { code: string }) => {
    setAccess(granted(await api<SessionReply>(PATH, { body })));
    setPassError(undefined);
  }, []);

  useEffect(() => {
    async function enter() {
      const code = takePass();
      if (code) await signIn({ code }).catch((thrown) => setPassError(toApiError(thrown)));
      await refresh();
    }
    enter();
    const stopped = new AbortController();
    addEventListener(KEY_IN_DOUBT, refresh, { signal: stopped.signal });
    addEventListener("hashchange", enter, { signal: stopped.signal });
    return () => stopped.abort();
  }, [refresh, signIn]);

  const session = useMemo((): Session | undefined => {
    async function signOut() {
      await api(PATH, { method: "DELETE" });
      await refresh();
    }
    return reply && { ...reply, refresh, signOut };
  }, [reply, refresh]);

  return { session, error, passError, signIn, refresh };
}
