import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import type { LiveEvent } from "@/lib/http/replies";
import { KEY_IN_DOUBT } from "./api";

// A browser allows six connections to one server, so its tabs share one stream: the tab last in
// front holds it and passes on what it hears.
const CHANNEL = "paypilot-events";
const RECONNECT_MS = 2000;

type Message = LiveEvent | "lost";

const listeners = new Set<(message: Message) => void>();
let connected = true;

function listen(listener: (message: Message) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function hear(message: Message): void {
  connected = message !== "lost";
  // The server cuts the stream of a revoked key.
  if (!connected) window.dispatchEvent(new Event(KEY_IN_DOUBT));
  for (const listener of listeners) listener(message);
}

function openStream(tell: (message: Message) => void): () => void {
  let source: EventSource;
  let retry: ReturnType<typeof setTimeout>;
  const open = () => {
    source = new EventSource("/api/events");
    source.onmessage = ({ data }) => tell(JSON.parse(data));
    // EventSource gives up for good on an error status, such as a proxy's 502 during a restart.
    source.onerror = () => {
      source.close();
      retry = setTimeout(open, RECONNECT_MS);
      tell("lost");
    };
  };
  open();
  return () => {
    clearTimeout(retry);
    source.close();
  };
}

/** Follows the server's events until the returned function is called. */
export function followEvents(): () => void {
  connected = true;
  // Plain HTTP to another machine has no locks.
  if (!navigator.locks) return openStream(hear);

  const tabs = new BroadcastChannel(CHANNEL);
  tabs.onmessage = ({ data }) => hear(data);
  const stopped = new AbortController();
  const { signal } = stopped;
  let release: (() => void) | undefined;

  const hold = () =>
    new Promise<void>((done) => {
      if (signal.aborted || release) return done();
      const close = openStream((message) => {
        tabs.postMessage(message);
        hear(message);
      });
      release = () => {
        release = undefined;
        close();
        done();
      };
    });
  // The promise rejects when another tab takes the lock. This one then queues behind it.
  const claim = (options: LockOptions): unknown =>
    navigator.locks.request(CHANNEL, options, hold).catch(() => {
      release?.();
      if (!signal.aborted) claim({ signal });
    });
  const takeIfInFront = () => !document.hidden && !release && claim({ steal: true });

  claim(document.hidden ? { signal } : { steal: true });
  document.addEventListener("visibilitychange", takeIfInFront, { signal });
  return () => {
    stopped.abort();
    release?.();
    tabs.close();
  };
}

export function useLiveEvents(onEvent: (event: LiveEvent) => void): void {
  const handle = useEffectEvent(onEvent);
  useEffect(() => listen((message) => message !== "lost" && handle(message)), []);
}

export function useConnected(): boolean {
  return useSyncExternalStore(
    listen,
    () => connected,
    () => true,
  );
}
