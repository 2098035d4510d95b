import type { z } from "zod";
import type { Visitor } from "../demo/public/visitors";
import type { Runtime } from "../server/runtime";
import type { Caller, Role } from "../shared/caller";
import type { Shop } from "../shop";

/** The `{names}` of a path. */
type Params<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & Params<Rest>
  : unknown;

/** What a handler is given. By now the caller is authorised, and the query and body are valid. */
type Context<Who, Path, Query, Body> = {
  runtime: Runtime;
  shop: Shop;
  caller: Who;
  /** In the public demo, whoever `shop` belongs to. */
  visitor?: Visitor;
  /** "page" when the web app made the call. */
  channel: "page" | "http";
  /** The peer's network address. */
  address: string;
  /** Its body is unread only if the route has no `body`. Its signal aborts when the client leaves. */
  request: Request;
  params: Params<Path>;
  query: Query;
  body: Body;
};

type Definition<Who, Path, Query, Body> = {
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: Path;
  /** One sentence, for the OpenAPI description. */
  summary: string;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The media type of a body that the handler reads itself. */
  consumes?: string;
  /** Describes the reply in OpenAPI. It is not run on each request. */
  reply?: z.ZodType;
  /** The reply's media type, where it is not JSON. */
  produces?: string;
  /** The other statuses that are this route's own, and what each means. */
  statuses?: Record<number, string>;
  /** A Response goes out as it is, and anything else as JSON with 200. A ProblemError sets its status. */
  handle(context: Context<Who, Path, Query, Body>): Promise<object> | object;
};

export type Route =
  | (Definition<Caller, string, unknown, unknown> & { role: Role })
  | (Definition<undefined, string, unknown, unknown> & { role: "anyone" });

/** A route for callers who have at least `role`. */
export function route<Path extends string, Query = undefined, Body = undefined>(
  definition: Definition<Caller, Path, Query, Body> & { role: Role },
): Route {
  return definition as Route;
}

/** A route that asks for no key, because it reveals nothing or checks a proof of its own. */
export function openRoute<Path extends string, Query = undefined, Body = undefined>(
  definition: Definition<undefined, Path, Query, Body>,
): Route {
  return { ...definition, role: "anyone" } as Route;
}
