import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "../../shared/time";
import { identify } from "../access";
import { eventStream } from "../event-stream";
import { listenTo } from "../live-feed";
import type { LiveEvent } from "../replies";
import { route } from "../route";

const RECHECK_MS = SECOND_MS;

export const eventRoutes = [
  route({
    method: "GET",
    path: "/api/events",
    role: "viewer",
    summary: "Streams `{seq, event, action_id?}` for every audit entry and change to the books.",
    produces: "text/event-stream",
    handle({ runtime, shop, visitor, request, address }) {
      const release = visitor && runtime.visitors?.admitStream(visitor);
      return eventStream<LiveEvent>(async (send, closed) => {
        if (release) closed.addEventListener("abort", release);
        await listenTo(shop, send, closed, visitor?.writes);
        // The stream outlives the check that let it in, so it ends when its key does.
        const stillLetIn = () =>
          identify(runtime, request, address).then(
            (access) => access.shop === shop,
            () => false,
          );
        do await sleep(RECHECK_MS);
        while (!closed.aborted && !runtime.stopping.aborted && (await stillLetIn()));
      });
    },
  }),
];
