import { type ReactNode, useEffect, useState } from "react";
import { SWRConfig } from "swr";
import type { ApiError } from "../data/api";
import { isLeaving } from "../data/leave";
import { followEvents, useLiveEvents } from "../data/live";
import { useSession } from "../data/session";
import { DemoBars } from "../demo/demo-bars";
import { PausedNotice } from "../restore/paused-notice";
import { Notice } from "../ui/notice";
import { BottomBar, Sidebar } from "./navigation";
import { TopBar } from "./top-bar";

type Props = { passError?: ApiError; children: ReactNode };

export function Shell({ passError, children }: Props) {
  const { paused, demo, refresh } = useSession();
  // The cache lives as long as the sign-in, so the next person at this browser sees nothing of it.
  // A part that opens always reads again, since it heard no event while it was closed.
  const [options] = useState(() => ({ provider: () => new Map(), dedupingInterval: 0, isPaused: isLeaving }));
  const [dismissed, setDismissed] = useState<ApiError>();
  useEffect(followEvents, []);
  // A server that has come back may have another account, model or clock.
  useLiveEvents(({ event }) => (event === "ready" || paused) && refresh());

  return (
    <SWRConfig value={options}>
      <a
        href="#page"
        className="fixed top-2 left-2 z-50 rounded-lg bg-accent px-3 py-2 font-medium text-on-accent not-focus:sr-only"
      >
        Skip to the page
      </a>
      <Sidebar />
      <div className="flex min-h-dvh flex-col pb-(--bottom-bar) lg:pl-60">
        {demo ? <DemoBars /> : <TopBar />}
        <main id="page" tabIndex={-1} className="flex grow flex-col outline-none">
          <div className="flex flex-col gap-2 px-4 pt-4 empty:hidden sm:px-8">
            {paused && <PausedNotice />}
            {passError && passError !== dismissed && (
              <Notice
                tone="warn"
                title="You are still signed in as before"
                onDismiss={() => setDismissed(passError)}
              >
                {passError.message}
              </Notice>
            )}
          </div>
          {children}
        </main>
      </div>
      <BottomBar />
    </SWRConfig>
  );
}
