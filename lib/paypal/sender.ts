import { setTimeout as pause } from "node:timers/promises";
import { z } from "zod";
import { type Clock, MINUTE_MS, SECOND_MS } from "../shared/time";
import { type Fetch, networkFetch, neverConnected } from "../system/network";
import { errorFromReply, isUnreachable, notFound, PayPalError, type Subject, unavailable } from "./errors";

export type PayPalOptions = {
  baseUrl: string;
  clientId: string;
  clientSecret: string;
  fetch?: Fetch;
  now?: Clock;
  /** For one whole call: its token, its retries and the last byte of its reply. */
  deadlineMs?: number;
  sleep?: (ms: number) => Promise<unknown>;
};

type Call<T> = Subject & {
  /** GET for a read and POST for a write, unless given. */
  method?: "POST" | "PUT" | "PATCH" | "DELETE";
  /** `{id}` stands for `id`, which is checked before it goes there. */
  path: string;
  id?: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON, unless it is a form or a blob with its own type. */
  body?: object;
  requestId?: string;
  reply: z.ZodType<T>;
};

export type Sender = {
  /** Changes nothing, so it is retried when PayPal is busy or out of reach. */
  read<T>(call: Call<T>): Promise<T>;
  /** Never retried here: the caller records each attempt before it is made. */
  write<T>(call: Call<T>): Promise<T>;
};

// An invoice search has been seen to take 20 seconds.
const DEADLINE_MS = 30 * SECOND_MS;
// Short, because a person is usually waiting.
const BACKOFF_MS = [200, 800];
// So that a token does not run out between our check and PayPal's.
const RENEW_EARLY_MS = 5 * MINUTE_MS;
// Every id of PayPal's fits, and nothing that fits means anything in a URL.
const SAFE_ID = /^[\w-]{1,255}$/;

const tokenReply = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number() });

export function createSender(options: PayPalOptions): Sender {
  const { fetch = networkFetch, now = Date.now, deadlineMs = DEADLINE_MS, sleep = pause } = options;
  const baseUrl = options.baseUrl.replace(/\/+$/, "");
  let token: { value: string; renewAt: number } | undefined;
  let renewal: Promise<string> | undefined;

  async function withDeadline<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), deadlineMs);
    return work(deadline.signal).finally(() => clearTimeout(timer));
  }

  /** One request and its whole reply. */
  async function exchange<T>(call: Call<T>, request: Request, signal: AbortSignal): Promise<T> {
    const receive = async () => {
      const response = await fetch(request);
      return { response, json: parseJson(await response.text()) };
    };
    const { response, json } = await until(signal, receive()).catch((cause: unknown) => {
      const what = signal.aborted ? "PayPal did not answer in time." : "PayPal could not be reached.";
      throw unavailable(what, { effect: neverConnected(cause) ? "not_sent" : "unknown", cause });
    });
    const { status, headers } = response;
    if (!response.ok) throw errorFromReply(status, headers, json, call);
    const reply = call.reply.safeParse(json);
    if (reply.success) return reply.data;
    const debugId = headers.get("paypal-debug-id") ?? undefined;
    throw unavailable("PayPal's reply could not be read.", {
      effect: "unknown",
      status,
      debugId,
      cause: reply.error,
    });
  }

  async function renewToken(signal: AbortSignal): Promise<string> {
    const call = { noun: "token service", path: "/v1/oauth2/token", reply: tokenReply };
    const basic = Buffer.from(`${options.clientId}:${options.clientSecret}`).toString("base64");
    const request = new Request(baseUrl + call.path, {
      method: "POST",
      headers: { Authorization: `Basic ${basic}`, Accept: "application/json" },
      body: new URLSearchParams({ grant_type: "client_credentials" }),
      redirect: "manual",
      signal,
    });
    const reply = await exchange(call, request, signal);
    const lifeMs = reply.expires_in * SECOND_MS;
    token = { value: reply.access_token, renewAt: now() + lifeMs - Math.min(RENEW_EARLY_MS, lifeMs / 2) };
    return token.value;
  }

  async function currentToken(signal: AbortSignal): Promise<string> {
    if (token && now() < token.renewAt) return token.value;
    renewal ??= withDeadline(renewToken).finally(() => {
      renewal = undefined;
    });
    return until(signal, renewal).catch((cause: unknown) => {
      throw tokenFailure(cause);
    });
  }

  async function attempt<T>(call: Call<T>, method: string, signal: AbortSignal, renewed = false): Promise<T> {
    const url = urlOf(baseUrl, call);
    const bearer = await currentToken(signal);
    try {
      return await exchange(call, requestOf(url, method, call, bearer, signal), signal);
    } catch (error) {
      // A token can die early. PayPal did nothing with the request, so even a write may go again.
      if (renewed || !(error instanceof PayPalError) || error.status !== 401) throw error;
      if (token?.value === bearer) token = undefined;
      return attempt(call, method, signal, true);
    }
  }

  return {
    write: (call) => withDeadline((signal) => attempt(call, call.method ?? "POST", signal)),
    read: (call) =>
      withDeadline(async (signal) => {
        for (let retries = 0; ; retries++) {
          try {
            return await attempt(call, call.method ?? "GET", signal);
          } catch (error) {
            const waitMs = BACKOFF_MS[retries];
            if (waitMs === undefined || signal.aborted || !mayPass(error)) throw error;
            // Jitter keeps calls that failed together from coming back together.
            await until(signal, sleep(waitMs * (1 + Math.random() / 2))).catch(() => Promise.reject(error));
          }
        }
      }),
  };
}

/** A refusal would only be repeated; an outage or a rate limit may be over in a moment. */
function mayPass(error: unknown): boolean {
  return error instanceof PayPalError && error.code === "paypal_unavailable";
}

/** Without a token the call itself never left, and a 404 here says nothing of what it asked for. */
function tokenFailure(cause: unknown): PayPalError {
  const effect = "not_sent";
  if (!(cause instanceof PayPalError))
    return unavailable("PayPal did not answer in time.", { effect, cause });
  if (isUnreachable(cause)) return cause.withEffect(effect);
  const message = `PayPal gave no access token (HTTP ${cause.status}). Check the PAYPAL_ settings with paypilot doctor.`;
  return new PayPalError("paypal_credentials", message, { ...cause, effect, cause });
}

function urlOf(baseUrl: string, call: Call<unknown>): URL {
  const id = call.id ?? "";
  if (call.path.includes("{id}") && !SAFE_ID.test(id)) throw notFound(call, { effect: "refused" });
  const url = new URL(baseUrl + call.path.replace("{id}", id));
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

function requestOf(
  url: URL,
  method: string,
  call: Call<unknown>,
  bearer: string,
  signal: AbortSignal,
): Request {
  const headers = new Headers({
    Authorization: `Bearer ${bearer}`,
    Accept: "application/json",
    Prefer: "return=representation",
  });
  if (call.requestId) headers.set("PayPal-Request-Id", call.requestId);
  const encoded = call.body instanceof FormData || call.body instanceof Blob ? call.body : undefined;
  if (!encoded) headers.set("Content-Type", "application/json");
  const body = encoded ?? (call.body && JSON.stringify(call.body));
  return new Request(url, { method, headers, body, redirect: "manual", signal });
}

/** The deadline holds even where an injected `fetch`, or a stalled body, ignores the signal. */
function until<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
