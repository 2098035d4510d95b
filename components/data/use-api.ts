import { useRef } from "react";
import useSWR, { useSWRConfig } from "swr";
import useSWRInfinite from "swr/infinite";
import type { LiveEvent } from "@/lib/http/replies";
import { type ApiError, api } from "./api";
import { useLiveEvents } from "./live";

/** Which events make a reply out of date. By default, all do. */
type Options = { on?: (event: LiveEvent) => boolean };

export type Resource<Data> = {
  /** While a new path loads, the reply to the one before. */
  data: Data | undefined;
  error: ApiError | undefined;
  loading: boolean;
  reload(): Promise<unknown>;
};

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

/** Reads `path` and keeps it current. A null path reads nothing. */
export function useApi<Data>(path: string | null, { on }: Options = {}): Resource<Data> {
  const { cache } = useSWRConfig();
  const { data, error, isLoading, mutate } = useSWR<Data, ApiError>(path, api, { keepPreviousData: true });
  const reload = () => mutate();
  useReloadOnEvents(reload, on);
  // The reply to another question must not stand in for one that failed.
  const unanswered = path === null || (error && cache.get(path)?.data === undefined);
  return { data: unanswered ? undefined : data, error, loading: isLoading, reload };
}

/** The same for a list that grows by "Show more". `pathAfter` gives null after the last page. */
export function usePagedApi<Page>(
  pathAfter: (previous: Page | null) => string | null,
  { on }: Options = {},
): Resource<Page[]> & { more?: () => void; loadingMore: boolean } {
  const { data, error, isLoading, mutate, size, setSize } = useSWRInfinite<Page, ApiError>(
    (_, previous) => pathAfter(previous),
    api,
    { keepPreviousData: true, revalidateAll: true },
  );
  const reload = () => mutate();
  useReloadOnEvents(reload, on);
  const last = data?.at(-1);
  return {
    data,
    error,
    loading: isLoading,
    reload,
    more: data && last && pathAfter(last) ? () => void setSize(data.length + 1) : undefined,
    loadingMore: !error && data !== undefined && size > data.length,
  };
}
