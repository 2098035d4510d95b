import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import type { Runtime } from "../server/runtime";
import { fail } from "../shared/problem";
import { isLoopback } from "../system/loopback";
import { networkOf } from "../system/network-of";
import { createRateLimit } from "../system/rate-limit";

/** Tells the routes who the peer is. Whatever a client sends under this name is overwritten. */
export const ADDRESS_HEADER = "x-paypilot-address";

const NOT_A_PAGE = /^\/(api|mcp|simulator)([/?]|$)/;

// Next would read a body that is sent to a page, from anyone, in search of a server action.
const PAGE_METHODS = ["GET", "HEAD"];
const ROUTE_METHODS = [...PAGE_METHODS, "POST", "PUT", "DELETE"];

const SECURITY_HEADERS = {
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=(), payment=()",
};

const ALWAYS = "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

type Door = Pick<Runtime, "exposed" | "now"> & {
  settings: Pick<Runtime["settings"], "requestsPerMinute" | "url" | "trustProxy">;
};

/** What every request passes first, a page's too. Returns a function that throws to turn one away. */
export function frontDoor({ settings, exposed, now }: Door) {
  const requests = createRateLimit(
    settings.requestsPerMinute,
    now,
    "Too many requests came from this address.",
  );
  const ownUrl = settings.url ? new URL(settings.url) : undefined;

  return (request: IncomingMessage, response: ServerResponse): void => {
    const { headers } = request;
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
    if (ownUrl?.protocol === "https:") response.setHeader("strict-transport-security", "max-age=31536000");
    // Next would redirect this, and many MCP clients do not follow a POST's redirect.
    request.url = request.url?.replace(/^\/mcp\/(?=\?|$)/, "/mcp");
    const isPage = !NOT_A_PAGE.test(request.url ?? "");
    if (!isPage) {
      // The pages that buyers see are plain HTML with one style sheet in it, and no script.
      response.setHeader(
        "content-security-policy",
        `${ALWAYS}; style-src 'unsafe-inline'; img-src 'self' data:`,
      );
      response.setHeader("cache-control", "no-store, no-transform");
    } else {
      // Next takes the nonce for its scripts from the request's copy.
      headers["content-security-policy"] = pagePolicy();
      response.setHeader("content-security-policy", headers["content-security-policy"]);
    }

    const address = addressOf(request, settings.trustProxy);
    headers[ADDRESS_HEADER] = address;
    requests.take(networkOf(address));
    if (!exposed) requireOwnHost(headers.host, ownUrl);
    requireOwnOrigin(request, ownUrl);
    requireSound(request, isPage ? PAGE_METHODS : ROUTE_METHODS);
  };
}

function pagePolicy(): string {
  const nonce = `'nonce-${randomBytes(16).toString("base64")}'`;
  const code =
    process.env.NODE_ENV === "development"
      ? `script-src ${nonce} 'strict-dynamic' 'unsafe-eval'; style-src 'self' 'unsafe-inline'`
      : `script-src ${nonce} 'strict-dynamic'; style-src 'self' ${nonce}; style-src-attr 'unsafe-inline'`;
  return `${ALWAYS}; ${code}; connect-src 'self'; font-src 'self'; img-src 'self' data:`;
}

/** Next answers either fault with a 500. */
function requireSound({ method = "", url = "" }: IncomingMessage, methods: string[]): void {
  const allow = methods.join(", ");
  if (!methods.includes(method))
    fail("method_not_allowed", `This address does not take ${method}.`, { allow });
  try {
    decodeURIComponent(url.replace(/\?.*/, ""));
  } catch {
    fail("invalid_request", "The path is not validly encoded.");
  }
}

/** A proxy appends the address that it saw, and all before that is the client's own word. */
function addressOf({ headers, socket }: IncomingMessage, trustProxy: boolean): string {
  const forwarded =
    trustProxy &&
    String(headers["x-forwarded-for"] ?? "")
      .split(",")
      .at(-1)
      ?.trim();
  return forwarded ? withoutPort(forwarded) : (socket.remoteAddress ?? "");
}

/** Some proxies add the client's port, which is another for each connection. */
function withoutPort(address: string): string {
  return isIP(address) ? address : address.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
}

/** Another site can point its own name at 127.0.0.1, but cannot make a browser send ours as the Host. */
function requireOwnHost(host: string | undefined, ownUrl: URL | undefined): void {
  const name = host?.toLowerCase().replace(/:\d+$/, "") ?? "";
  if (isLoopback(name) || name === ownUrl?.hostname) return;
  fail(
    "foreign_host",
    "This server answers only to localhost. To reach it by another name, set PAYPILOT_URL.",
  );
}

function requireOwnOrigin({ headers: { origin, host } }: IncomingMessage, ownUrl: URL | undefined): void {
  const own = [ownUrl?.origin, `http://${host}`, `https://${host}`];
  if (origin === undefined || own.includes(origin)) return;
  fail(
    "foreign_origin",
    "A page of another site may not call PayPilot. If it is your own, set PAYPILOT_URL.",
  );
}
