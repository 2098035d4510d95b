import type { ErrorReply } from "@/lib/http/replies";
import type { ToolCall } from "@/lib/shared/action";
import type { ErrorCode } from "@/lib/shared/error-codes";
import type { Problem } from "@/lib/shared/problem";

/** A request that failed. `status` is 0 if the server never answered. */
export class ApiError extends Error implements Problem {
  readonly code: ErrorCode;
  readonly details?: Record<string, unknown>;

  constructor(
    readonly status: number,
    problem: Problem,
  ) {
    super(problem.message);
    this.code = problem.code;
    this.details = problem.details;
  }
}

const UNREACHABLE: Problem = {
  code: "unreachable",
  message: "PayPilot did not answer. Check your connection and that the server is running.",
};

export function toApiError(error: unknown): ApiError {
  return error instanceof ApiError ? error : new ApiError(0, UNREACHABLE);
}

/** Raised on `window` when the server may no longer take this browser's key. */
export const KEY_IN_DOUBT = "paypilot:key-in-doubt";

type Options = {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  /** A file goes as it is, and anything else as JSON. */
  body?: unknown;
  accept?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
};

export async function request(path: string, options: Options = {}): Promise<Response> {
  const { body, method = body === undefined ? "GET" : "POST", accept = "application/json", signal } = options;
  const response = await fetch(path, {
    method,
    signal,
    // The header lets a card say that it was asked for from the web app.
    headers: {
      ...options.headers,
      accept,
      "x-paypilot-page": "1",
      ...(body !== undefined && {
        "content-type": body instanceof Blob ? "application/octet-stream" : "application/json",
      }),
    },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
  }).catch((error) => Promise.reject(toApiError(error)));
  if (response.status === 401 && path !== "/api/session") window.dispatchEvent(new Event(KEY_IN_DOUBT));
  return response;
}

export async function errorOf(response: Response): Promise<ApiError> {
  // A proxy in front of the server answers in HTML.
  const reply: Partial<ErrorReply> | null = await response.json().catch(() => null);
  return new ApiError(response.status, reply?.error ?? UNREACHABLE);
}

/** GET, or POST when there is a body. Throws only ApiError. */
export async function api<Reply>(path: string, options?: Options): Promise<Reply> {
  const response = await request(path, options);
  if (!response.ok) throw await errorOf(response);
  return response.json().catch((error) => Promise.reject(toApiError(error)));
}

/** Calls a tool through the same gate as the chat. A refusal is a result, and is not thrown. */
export async function callTool(name: string, args: object): Promise<ToolCall> {
  const response = await request(`/api/tools/${name}`, { body: args });
  const call: ToolCall | undefined = await response
    .clone()
    .json()
    .catch(() => undefined);
  if (call?.status) return call;
  throw await errorOf(response);
}

/** Leaves out empty values. */
export function withQuery(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value || value === 0 ? [[name, `${value}`]] : [],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
