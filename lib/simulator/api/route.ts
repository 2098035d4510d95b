import type { z } from "zod";
import { invalid, Refusal } from "../errors";
import type { Feature, Upload } from "../state";
import type { World } from "../world";

export type Call = {
  name: string;
  world: World;
  /** The path's `{id}`, and the `{part}` of that resource. */
  id: string;
  part: string;
  url: URL;
  headers: Headers;
  /** The body as it was sent, and as JSON. Of a multipart body, its `input` part. */
  text: string;
  json: unknown;
  files: Upload[];
};

export type Reply = { status: number; body?: unknown };

export type Route<Name extends string = string> = {
  name: Name;
  method: string;
  path: string;
  effect: "read" | "write" | "money";
  feature?: Feature;
  /** It is synchronous, so that no other call can see it half done. */
  handle(call: Call): Reply;
};

/** Makes the routes of one API. `address` is a method and a path under `base`. */
export function routesUnder(base: string, feature?: Feature) {
  return <const Name extends string>(
    name: Name,
    address: string,
    effect: Route["effect"],
    handle: Route["handle"],
  ): Route<Name> => {
    const [method = "", path = ""] = address.split(" ");
    return { name, method, path: base + path, effect, feature, handle };
  };
}

export const ok = (body: unknown): Reply => ({ status: 200, body });
export const NO_CONTENT: Reply = { status: 204 };

/** Links name a host that cannot exist, so that following one can never reach PayPal. */
export const API_ORIGIN = "https://api.paypal.invalid";

export function link(rel: string, path: string, method = "GET") {
  return { href: path.startsWith("/") ? API_ORIGIN + path : path, rel, method };
}

export const pageLink = (rel: string, href: string) => ({ href, rel, method: "GET" });

export const wantsAll = ({ headers }: Call) => /return=representation/.test(headers.get("prefer") ?? "");

/** Unless the caller prefers a representation, only the id, the status and the links. */
export function asPreferred(call: Call, view: { id: string; status?: string; links: unknown }): object {
  return wantsAll(call) ? view : { id: view.id, status: view.status, links: view.links };
}

const ISSUES: Record<string, string> = {
  too_big: "INVALID_STRING_MAX_LENGTH",
  too_small: "INVALID_STRING_LENGTH",
  invalid_format: "INVALID_PARAMETER_SYNTAX",
  invalid_type: "INVALID_PARAMETER_SYNTAX",
};

export function bodyOf<T>({ json }: Pick<Call, "json">, schema: z.ZodType<T>): T {
  const result = schema.safeParse(json ?? {}, { reportInput: true });
  if (result.success) return result.data;
  const details = result.error.issues.map(({ path, code, input, message }) => ({
    field: `/${path.join("/")}`,
    location: "body",
    issue: input === undefined ? "MISSING_REQUIRED_PARAMETER" : (ISSUES[code] ?? "INVALID_PARAMETER_VALUE"),
    description: message,
  }));
  throw new Refusal(400, details);
}

/** Of a parameter that is given twice, the first. */
export const param = ({ url }: Call, name: string) => url.searchParams.get(name) || undefined;

export function wholeParam(call: Call, name: string, usual: number, max: number): number {
  const value = Number(param(call, name) ?? usual);
  if (!Number.isInteger(value) || value < 1 || value > max) throw invalid(name, `It must be 1 to ${max}.`);
  return value;
}

export function timeParam(call: Call, name: string): number | undefined {
  const text = param(call, name);
  if (text === undefined) return undefined;
  const ms = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)$/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(ms)) throw invalid(name, "It must be an RFC 3339 time.", "INVALID_PARAMETER_SYNTAX");
  return ms;
}

/** This call's address with other values for some parameters. */
export function linkWith({ url }: Call, rel: string, changes: Record<string, string | number> = {}) {
  const query = new URLSearchParams(url.search);
  for (const [name, value] of Object.entries(changes)) query.set(name, String(value));
  return link(rel, url.pathname + (query.size > 0 ? `?${query}` : ""));
}

export function pageOf<T>(call: Call, all: T[], sizes: { usual: number; max: number; pages?: number }) {
  const page = wholeParam(call, "page", 1, sizes.pages ?? 100_000);
  const size = wholeParam(call, "page_size", sizes.usual, sizes.max);
  const counts = { total_items: all.length, total_pages: Math.ceil(all.length / size) };
  const next = page < counts.total_pages ? [linkWith(call, "next", { page: page + 1 })] : [];
  return {
    page,
    counts,
    items: all.slice((page - 1) * size, page * size),
    footer: {
      ...(param(call, "total_required") === "true" && counts),
      links: [linkWith(call, "self"), ...next],
    },
  };
}

/**
 * Runs `make` once for each `PayPal-Request-Id`. While PayPal keeps the key, a repeat gets the first
 * call's resource, whatever its body says. A refused call does not use the key up.
 */
export function once({ name, world }: Call, keepMs: number, make: () => { id: string }) {
  const { state, now, caller } = world;
  const key = caller?.requestId && `${name} ${caller.requestId}`;
  const earlier = key ? state.requestIds[key] : undefined;
  if (earlier && now < earlier.until) return { id: earlier.id, status: 200 };
  const { id } = make();
  if (key) state.requestIds[key] = { id, until: now + keepMs };
  return { id, status: 201 };
}
