import { SECOND_MS } from "../shared/time";
import { log } from "../system/log";

// Proxies close a connection that has been silent for a minute or so.
const HEARTBEAT_MS = 20 * SECOND_MS;
// A client that has stopped reading is dropped before it can fill our memory.
const MAX_UNREAD_BYTES = 8 * 1024 * 1024;

const encoder = new TextEncoder();

export function wantsEvents(request: Request): boolean {
  return request.headers.get("accept")?.includes("text/event-stream") ?? false;
}

/**
 * Server-sent events, each one `data: JSON`, until `produce` ends. `closed` aborts when nobody is
 * listening any more, and `send` then does nothing.
 */
export function eventStream<Event>(
  produce: (send: (event: Event) => void, closed: AbortSignal) => Promise<unknown>,
): Response {
  const listener = new AbortController();
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start(controller) {
      const close = () => {
        if (listener.signal.aborted) return;
        listener.abort();
        controller.close();
      };
      const write = (text: string) => {
        if ((controller.desiredSize ?? 0) < 0) close();
        if (!listener.signal.aborted) controller.enqueue(encoder.encode(text));
      };
      const heartbeat = setInterval(write, HEARTBEAT_MS, ":\n\n");
      listener.signal.addEventListener("abort", () => clearInterval(heartbeat));
      // The headers go out with the first byte.
      write(":\n\n");
      produce((event) => write(`data: ${JSON.stringify(event)}\n\n`), listener.signal)
        .catch((error) => log.error("An event stream failed", { error }))
        .finally(close);
    },
    cancel: () => listener.abort(),
  };
  const body = new ReadableStream(source, { highWaterMark: MAX_UNREAD_BYTES, size: (bytes) => bytes.length });
  return new Response(body, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      // Both keep compression and proxies from holding events back.
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    },
  });
}
