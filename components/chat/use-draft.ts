import { useEffect, useRef, useState } from "react";
import { useSession } from "../data/session";

// In memory only: a draft has not had its card numbers masked, so it must not reach the disk.
const drafts = new Map<string, string>();

/** What is typed and not yet sent. It outlasts a visit to another page, for each person and conversation. */
export function useDraft(conversationId: string | undefined, offered: string) {
  const key = JSON.stringify([useSession().caller, conversationId]);
  const [draft, setDraft] = useState(() => offered || (drafts.get(key) ?? ""));
  const lastKey = useRef(key);
  useEffect(() => {
    // A new chat gets its id in mid-reply, and the draft moves with it.
    drafts.delete(lastKey.current);
    lastKey.current = key;
    if (draft) drafts.set(key, draft);
  }, [key, draft]);
  return [draft, setDraft] as const;
}
