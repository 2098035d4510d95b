import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { openRuntime, type Runtime, type RuntimeOptions } from "../server/runtime";
import { cannotListen, type Settings } from "../server/settings";
import { startWorker } from "../server/worker";
import { fail } from "../shared/problem";
import { SECOND_MS } from "../shared/time";
import { log } from "../system/log";
import { isLoopback } from "../system/loopback";
import { ADDRESS_HEADER, frontDoor } from "./front-door";
import { respond } from "./router";
import { failureResponse } from "./statuses";

// Longer than a call to PayPal may take, so that a Confirm in flight is recorded.
const STOP_DEADLINE_MS = 40 * SECOND_MS;
// Longer than a load balancer's, or it would reuse connections just as we close them.
const KEEP_ALIVE_MS = 65 * SECOND_MS;
// To receive a request. A reply may take as long as it needs.
const REQUEST_TIMEOUT_MS = 60 * SECOND_MS;

type Listener = (request: IncomingMessage, response: ServerResponse) => unknown;

export type ServerOptions = Omit<RuntimeOptions, "url" | "exposed"> & {
  host: string;
  port: number;
  /** Makes what draws the pages and hands every other request to `routes`. */
  app(routes: (request: Request) => Promise<Response>, port: number): Listener | Promise<Listener>;
};

export type RunningServer = {
  /** Where it listens, which a proxy may make other than the address in links. */
  url: string;
  runtime: Runtime;
  /** Takes no more requests, lets those in flight finish, then closes the database. */
  stop(): Promise<void>;
};

export async function startServer(settings: Settings, options: ServerOptions): Promise<RunningServer> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_TIMEOUT_MS });
  const inFlight = new Set<Promise<unknown>>();
  const track = <T>(work: Promise<T>): Promise<T> => {
    inFlight.add(work);
    return work.finally(() => inFlight.delete(work));
  };

  // The port comes first, since links need it. A request that arrives early waits for the rest.
  const url = await listen(server, options);
  const opening = open(settings, options, url, track);
  server.on("request", (request, response) => {
    track(new Promise((done) => response.once("close", done)));
    opening.then(({ listener }) => listener(request, response)).catch((error) => turnAway(response, error));
  });
  const { runtime } = await opening.catch((error) => {
    server.close().closeAllConnections();
    throw error;
  });
  const worker = startWorker(runtime);

  async function stop(): Promise<void> {
    server.close();
    const finished = Promise.allSettled([runtime.windDown(), worker.stop(), drain(inFlight)]);
    await Promise.race([finished, sleep(STOP_DEADLINE_MS, undefined, { ref: false })]);
    server.closeAllConnections();
    await runtime.close();
  }
  return { url: url.origin, runtime, stop };
}

/** A request that was let in before the stop may start its route's work only afterwards. */
async function drain(inFlight: Set<Promise<unknown>>): Promise<void> {
  while (inFlight.size > 0) await Promise.allSettled(inFlight);
}

export async function listen(
  server: ReturnType<typeof createServer>,
  { host, port }: Pick<ServerOptions, "host" | "port">,
): Promise<URL> {
  await once(server.listen(port, host), "listening").catch((error) => cannotListen(error, host, port));
  const { address, family, port: taken } = server.address() as AddressInfo;
  return new URL(`http://${family === "IPv6" ? `[${address}]` : address}:${taken}`);
}

async function open(
  settings: Settings,
  options: ServerOptions,
  bound: URL,
  track: (reply: Promise<Response>) => Promise<Response>,
): Promise<{ runtime: Runtime; listener: Listener }> {
  const url = settings.url ?? bound.origin.replace(/\/\/(0\.0\.0\.0|\[::\])/, "//localhost");
  const runtime = await openRuntime(settings, { ...options, url, exposed: !isLoopback(bound.hostname) });
  try {
    // A route's work is tracked apart from its reply, since a Confirm goes on when its caller hangs up.
    const app = await options.app((request) => track(respond(runtime, request)), Number(bound.port));
    const admit = frontDoor(runtime);
    const listener: Listener = (request, response) => {
      if (settings.logRequests) logWhenAnswered(request, response);
      admit(request, response);
      if (runtime.stopping.aborted) fail("shutting_down", "PayPilot is stopping. Try again in a moment.");
      return app(request, response);
    };
    return { runtime, listener };
  } catch (error) {
    await runtime.close();
    throw error;
  }
}

export async function turnAway(response: ServerResponse, error: unknown): Promise<void> {
  const reply = failureResponse(error);
  const body = await reply.text();
  if (response.headersSent) response.destroy();
  else response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(body);
}

function logWhenAnswered(request: IncomingMessage, response: ServerResponse): void {
  const startedAt = performance.now();
  // A query can hold a customer's name.
  const path = request.url?.split("?")[0];
  response.once("close", () =>
    log.info("Request", {
      method: request.method,
      path,
      status: response.statusCode,
      ms: Math.round(performance.now() - startedAt),
      address: request.headers[ADDRESS_HEADER],
    }),
  );
}
