import { createHash, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Credentials, checkCredentials, checkToken } from "./api/oauth";
import type { Call, Reply, Route } from "./api/route";
import { type CallName, matchRoute } from "./api/routes";
import { invalid, Refusal } from "./errors";
import { connectionLost, type createFaults, type Fault, refusalOf } from "./faults";
import type { Upload } from "./state";
import { TWISTS, type World } from "./world";

const MAX_LOGGED_REQUESTS = 10_000;

export type LoggedRequest = {
  call?: CallName;
  method: string;
  path: string;
  query: Record<string, string>;
  requestId?: string;
  body?: unknown;
  /** What PayPal answered, even if the answer was then lost. Unset if the call never reached it. */
  status?: number;
  fault?: Fault["kind"];
};

type Parts = {
  currentWorld(): World;
  changed(): void;
  faults: ReturnType<typeof createFaults>;
  requests: LoggedRequest[];
  latencyMs: number;
  credentials?: Credentials;
};

const NOT_JSON = Symbol("not JSON");

async function readBody(request: Request): Promise<Pick<Call, "text" | "json" | "files">> {
  try {
    const multipart = request.headers.get("content-type")?.startsWith("multipart/");
    const form = multipart ? await request.formData() : undefined;
    const text = await (form ? new Response(form.get("input")) : request).text();
    const files = form ? await uploadsIn(form) : [];
    try {
      return { text, files, json: text ? JSON.parse(text) : undefined };
    } catch {
      return { text, files, json: NOT_JSON };
    }
  } catch {
    return { text: "", files: [], json: NOT_JSON };
  }
}

async function uploadsIn(form: FormData): Promise<Upload[]> {
  const uploads: Upload[] = [];
  for (const [part, file] of form) {
    if (part === "input" || typeof file === "string") continue;
    const sha256 = createHash("sha256")
      .update(Buffer.from(await file.arrayBuffer()))
      .digest("hex");
    uploads.push({ part, name: file.name, type: file.type, size: file.size, sha256 });
  }
  return uploads;
}

function toResponse({ status, body }: Reply, retryAfterSeconds?: number): Response {
  const debugId = randomBytes(7).toString("hex").slice(1);
  const headers = new Headers({ "paypal-debug-id": debugId });
  if (retryAfterSeconds !== undefined) headers.set("retry-after", String(retryAfterSeconds));
  if (body === undefined) return new Response(null, { status, headers });
  const named = status >= 400 && typeof body === "object" && body !== null && "name" in body;
  const shown = named ? { ...body, [status === 429 ? "debugId" : "debug_id"]: debugId } : body;
  return Response.json(shown, { status, headers });
}

const forever = () => new Promise<never>(() => {});

/** A caller that gives up stops waiting. What it asked for goes on without it. */
function untilAborted<T>(work: Promise<T>, request: Request): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(request.signal.reason);
    request.signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => request.signal.removeEventListener("abort", abort));
  });
}

/** The way from a request to its route: the network, faults, authentication, then the handler. */
export function createGateway({ currentWorld, changed, faults, requests, latencyMs, credentials }: Parts) {
  // A Request that is collected stops following its caller's signal, which would leave a hang for ever.
  const inFlight = new Set<Request>();

  function admit(route: Route, { headers, json }: Pick<Call, "headers" | "json">): void {
    if (route.name === "token") {
      checkCredentials(headers, credentials);
      return;
    }
    const world = currentWorld();
    checkToken(world, headers);
    if (route.feature && world.state.lacks.includes(route.feature)) {
      throw new Refusal(403, [{ issue: "PERMISSION_DENIED", description: "This app lacks the permission." }]);
    }
    if (json === NOT_JSON) throw invalid("/", "The body is not JSON.", "MALFORMED_REQUEST_JSON");
  }

  function refusing<T>(work: () => T): T | Refusal {
    try {
      return work();
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  async function answer(request: Request): Promise<Response> {
    const { method, headers } = request;
    const url = new URL(request.url);
    const { text, json, files } = await readBody(request);
    const match = matchRoute(method, url.pathname);
    const requestId = headers.get("paypal-request-id") ?? undefined;
    const entry: LoggedRequest = {
      call: match?.route.name,
      method,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      requestId,
      body: json === NOT_JSON ? text : json,
    };
    if (requests.push(entry) > MAX_LOGGED_REQUESTS) requests.shift();
    const respond = (reply: Reply, fault?: Fault) => {
      entry.status = reply.status;
      return toResponse(reply, fault?.retryAfterSeconds);
    };

    if (latencyMs > 0) await sleep(latencyMs);
    if (!match) return respond(new Refusal(404, [], { message: "The simulator has no such call." }));
    const { route, ...ids } = match;
    const barred = refusing(() => admit(route, { headers, json }));
    if (barred) return respond(barred);

    const fault = faults.take(route, requestId);
    entry.fault = fault?.kind;
    if (fault?.kind === "disconnect") throw connectionLost();
    if (fault?.kind === "status") return respond(refusalOf(fault), fault);
    if (fault?.kind === "hang") await forever();
    if (fault?.kind === "pause") await faults.untilReleased();

    const world = {
      ...currentWorld(),
      caller: { requestId },
      twist: TWISTS.find((each) => each === fault?.kind),
    };
    const reply = refusing(() =>
      route.handle({ name: route.name, world, ...ids, url, headers, text, json, files }),
    );
    const response = respond(reply);
    if (route.effect !== "read" && reply.status < 400) changed();

    if (fault?.kind === "lose_reply") throw connectionLost();
    if (fault?.kind === "hang_after") await forever();
    if (fault?.kind === "status_after" || fault?.kind === "in_progress")
      return respond(refusalOf(fault), fault);
    return response;
  }

  return async (input: Request | URL | string, init?: RequestInit): Promise<Response> => {
    const request = input instanceof Request && !init ? input : new Request(input, init);
    request.signal.throwIfAborted();
    inFlight.add(request);
    try {
      return await untilAborted(answer(request), request);
    } finally {
      inFlight.delete(request);
    }
  };
}
