import { useCallback, useEffect, useMemo, useState } from "react";
import type { SessionReply } from "@/lib/http/replies";
import { type ApiError, api, KEY_IN_DOUBT, toApiError } from "../data/api";
import type { Session } from "../data/session";

const PATH = "/api/session";

/** `person` counts up whenever someone else takes over this browser. */
type Access = { reply?: SessionReply & { skewMs: number }; error?: ApiError; person?: number };

function granted(reply: SessionReply) {
  const skewMs = Date.parse(reply.now) - Date.now();
  return ({ reply: before, person = 0 }: Access): Access => {
    // Whoever makes the first key gets its name, and is still the same person.
    const same = !before || before.keyless || before.caller.name === reply.caller.name;
    return { reply: { ...reply, skewMs }, person: same ? person : person + 1 };
  };
}

/** A link's single-use code, taken out of the address so that no history or bookmark keeps it. */
function takeCode(name: "pass" | "invitation" | "setup"): string | undefined {
  const code = new URLSearchParams(location.hash.slice(1)).get(name);
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code ?? undefined;
}

/** Who this browser is signed in as. The key goes to the server once, and an HttpOnly cookie stands for it. */
export function useAccess() {
  const [{ reply, error, person }, setAccess] = useState<Access>({});
  const [passError, setPassError] = useState<ApiError>();
  const [link, setLink] = useState<{ invitation?: string; setup?: string }>({});

  const refresh = useCallback(async () => {
    try {
      const next = granted(await api<SessionReply>(PATH));
      setAccess(next);
    } catch (thrown) {
      const error = toApiError(thrown);
      setAccess((before) => {
        // A server that is restarting has signed nobody out.
        if (before.reply && error.status !== 401 && error.code !== "being_set_up") return before;
        // Nor must the set-up's page lose what was typed when its server hands over.
        if (before.error?.code === "being_set_up" && error.status === 0) return before;
        return { error };
      });
    }
  }, []);

  const signIn = useCallback(async (body: { key: string } | { code: string }) => {
    setAccess(granted(await api<SessionReply>(PATH, { body })));
    setPassError(undefined);
    setLink({});
  }, []);

  useEffect(() => {
    async function enter() {
      const code = takeCode("pass");
      const [invitation, setup] = [takeCode("invitation"), takeCode("setup")];
      if (invitation || setup) setLink({ invitation, setup });
      if (code) await signIn({ code }).catch((thrown) => setPassError(toApiError(thrown)));
      await refresh();
    }
    enter();
    const stopped = new AbortController();
    addEventListener(KEY_IN_DOUBT, refresh, { signal: stopped.signal });
    // Another tab may have signed this browser in as someone else.
    addEventListener("focus", refresh, { signal: stopped.signal });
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

  return { session, person, error, passError, link, dropLink: () => setLink({}), signIn, refresh };
}
