"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { useState } from "react";
import { Thread } from "./thread";

/** Follows the address. A new chat gets its own in mid-reply, which must not start the thread afresh. */
export function Chat() {
  const path = usePathname();
  const said = useSearchParams().get("say") ?? "";
  const inAddress = /^\/chat\/([^/]+)/.exec(path)?.[1];
  const [shown, setShown] = useState({ path, id: inAddress, key: 0 });
  if (path !== shown.path)
    setShown({ path, id: inAddress, key: shown.key + (inAddress === shown.id ? 0 : 1) });

  function onStarted(id: string) {
    setShown((before) => ({ ...before, id }));
    history.replaceState(null, "", `/chat/${id}`);
  }

  return <Thread key={shown.key} id={shown.id} firstDraft={said} onStarted={onStarted} />;
}
