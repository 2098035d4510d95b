import { createContext, use, useEffect, useState } from "react";
import type { SessionReply } from "@/lib/http/replies";
import { may, type Role } from "@/lib/shared/caller";

export type Session = SessionReply & {
  /** How far the server's clock is ahead of this browser's. */
  skewMs: number;
  /** Reads the session again, as after making the first key. */
  refresh(): Promise<void>;
  signOut(): Promise<void>;
};

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session & { can(role: Role): boolean } {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs a signed-in page");
  return { ...session, can: (role) => may(session.caller, role) };
}

/** The server's time, which is the one that expires a card. */
export function useNow(everyMs: number): number {
  const { skewMs } = useSession();
  const [local, setLocal] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setLocal(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return local + skewMs;
}
