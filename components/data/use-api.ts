import { useEffect, useEffectEvent, useRef } from "react";
import useSWR from "swr";
import useSWRInfinite from "swr/infinite";
import type { LiveEvent } from "@/lib/http/replies";
import type { LastCopy } from "@/lib/shared/stored-books";
import { type ApiError, api } from "./api";
import { useLiveEvents } from "./live";

/** Which events make a reply out of date. By default, all do. */
type Options = { on?: (event: LiveEvent) => boolean };

export type Resource<Data> = {
  /** The reply to this very path. It is never another's, so a page's words and its rows always agree. */
  data: Data | undefined;
  error: ApiError | undefined;
  /** Set where PayPal was slow or failed, and the server answered from its copy. */
  lastCopy?: LastCopy;
  reload(): Promise<unknown>;
};

// Longer than the server waits for PayPal, so that no reply is overtaken by the next request.
const AGAIN_MS = 5000;

/** One request at a time however fast events come, and always one after the last of them. */
function useReloadOnEvents(reload: () => Promise<unknown>, on: Options["on"]): void {
  const state = useRef({ running: false, again: false }).current;
  useLiveEvents(async (event) => {
    if (event.event !== "ready" && on && !on(event)) return;
    state.again = true;
    if (state.running) return;
    state.running = true;
    while (state.again) {
      state.again = false;
      await reload().catch(() => undefined);
    }
    state.running = false;
  });
}

/** Asks again for as long as the reply is the last copy, since no event says that PayPal is back. */
function useLastCopy(reply: unknown, reload: () => Promise<unknown>): LastCopy | undefined {
  const lastCopy = (reply as { last_copy?: LastCopy } | undefined)?.last_copy;
  const again = useEffectEvent(() => document.hidden || reload());
  const behind = lastCopy !== undefined;
  useEffect(() => {
    if (!behind) return;
    const timer = setInterval(() => again(), AGAIN_MS);
    return () => clearInterval(timer);
  }, [behind]);
  return lastCopy;
}

/** Reads `path` and keeps it current. A null path reads nothing. */
export function useApi<Data>(path: string | null, { on }: Options = {}): Resource<Data> {
  const { data, error, mutate } = useSWR<Data, ApiError>(path, api);
  const reload = () => mutate();
  useReloadOnEvents(reload, on);
  return { data, error, lastCopy: useLastCopy(data, reload), reload };
}

/** The same for a list that grows by "Show more". `pathAfter` gives null after the last page. */
export function usePagedApi<Page>(
  pathAfter: (previous: Page | null) => string | null,
  { on }: Options = {},
): Resource<Page[]> & { more?: () => void; loadingMore: boolean } {
  const { data, error, mutate, size, setSize } = useSWRInfinite<Page, ApiError>(
    (_, previous) => pathAfter(previous),
    api,
    { revalidateAll: true },
  );
  const reload = () => mutate();
  useReloadOnEvents(reload, on);
  const last = data?.at(-1);
  return {
    data,
    error,
    lastCopy: useLastCopy(data?.[0], reload),
    reload,
    more: data && last && pathAfter(last) ? () => void setSize(data.length + 1) : undefined,
    loadingMore: !error && data !== undefined && size > data.length,
  };
}
