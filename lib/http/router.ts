import type { Visitor } from "../demo/public/visitors";
import type { Runtime } from "../server/runtime";
import { requireRole } from "../shared/caller";
import { fail } from "../shared/problem";
import { identify, SHOP_PATH, shopKeyOf } from "./access";
import { checkContents, readBytes, readJson, validate } from "./body";
import { ADDRESS_HEADER } from "./front-door";
import type { Route } from "./route";
import { ROUTES } from "./routes";
import { failureResponse } from "./statuses";

const MATCHERS = ROUTES.map((route) => ({ route, pattern: patternOf(route.path) }));

/** Answers any request that is not for a page: find the route, authorise, parse, handle. Never throws. */
export function respond(runtime: Runtime, request: Request): Promise<Response> {
  return dispatch(runtime, request).catch(failureResponse);
}

async function dispatch(runtime: Runtime, received: Request): Promise<Response> {
  const url = new URL(received.url);
  const { route, params } = findRoute(received.method, url.pathname);
  const address = received.headers.get(ADDRESS_HEADER) ?? "";
  // Reset has a limit of its own, and must work for a shop that has reached the others.
  const visitor = route.path === SHOP_PATH ? undefined : runtime.visitors?.find(shopKeyOf(received));
  const request = visitor ? await metered(runtime, visitor, received) : received;
  const parse = async () => ({
    runtime,
    channel: request.headers.has("x-paypilot-page") ? ("page" as const) : ("http" as const),
    address,
    request,
    params,
    query: route.query && validate(route.query, queryOf(url)),
    body: route.body && validate(route.body, await readJson(request)),
  });

  if (route.role === "anyone") {
    const shop = visitor?.shop ?? runtime.shop;
    return asResponse(await route.handle({ ...(await parse()), shop, visitor, caller: undefined }));
  }
  const access = await identify(runtime, request, address);
  requireRole(access.caller, route.role);
  return asResponse(await route.handle({ ...(await parse()), ...access }));
}

/** Counts a request of the public demo's against its shop. Only reading a body tells its size. */
async function metered({ visitors }: Runtime, visitor: Visitor, request: Request): Promise<Request> {
  const { url, method, headers, signal } = request;
  const body = ["GET", "HEAD"].includes(method) ? undefined : await readBytes(request);
  visitors?.admit(visitor, body?.length);
  return body ? new Request(url, { method, headers, signal, body }) : request;
}

function asResponse(reply: object): Response {
  return reply instanceof Response ? reply : Response.json(reply);
}

/** `{name}` stands for one segment, and `{name*}` for all that remain. */
function patternOf(path: string): RegExp {
  const groups = path
    .replaceAll(".", "\\.")
    .replace(/\{(\w+)(\*?)\}/g, (_, name, rest) => `(?<${name}>${rest ? "." : "[^/]"}+)`);
  return new RegExp(`^${groups}$`);
}

function findRoute(method: string, path: string): { route: Route; params: Record<string, string> } {
  const atPath = MATCHERS.filter(({ pattern }) => pattern.test(path));
  if (atPath.length === 0) fail("not_found", "There is no such route. /api/openapi.json lists them all.");
  const found = atPath.find(({ route }) => route.method === (method === "HEAD" ? "GET" : method));
  if (!found) {
    const allow = atPath.map(({ route }) => route.method).join(", ");
    fail("method_not_allowed", `This route takes ${allow}, not ${method}.`, { allow });
  }
  const segments = Object.entries(found.pattern.exec(path)?.groups ?? {});
  const params = Object.fromEntries(segments.map(([name, segment]) => [name, decodeURIComponent(segment)]));
  checkContents(params);
  return { route: found.route, params };
}

/** A blank value, as in `?status=`, is one left out. */
function queryOf({ searchParams }: URL): Record<string, string> {
  const given = [...searchParams].filter(([, value]) => value !== "");
  const query = Object.fromEntries(given);
  if (Object.keys(query).length < given.length) fail("invalid_request", "The query names a parameter twice.");
  checkContents(query);
  return query;
}
