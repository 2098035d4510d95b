import { HOUR, SECOND } from "../calendar";
import { Refusal } from "../errors";
import { FEATURES, type Feature } from "../state";
import type { World } from "../world";
import { ok, routesUnder } from "./route";

const TOKEN_LIFE_MS = 9 * HOUR;

const SCOPES: Record<Feature, string[]> = {
  invoicing: ["invoicing"],
  reporting: ["reporting/search/read", "reporting/balances/read"],
  payouts: ["payments/payouts"],
  vault: ["vault/payment-tokens/readwrite"],
  // PayPal documents no scope for these.
  links: [],
  subscriptions: ["subscriptions"],
  disputes: ["disputes/read-seller", "disputes/update-seller"],
};

export type Credentials = { clientId: string; clientSecret: string };

const unauthorised = (error: string, error_description: string) =>
  new Refusal(401, [], { error, error_description });

/** Without `expected`, any id and secret will do. */
export function checkCredentials(headers: Headers, expected?: Credentials): void {
  const given = Buffer.from(
    headers.get("authorization")?.match(/^Basic (.+)$/)?.[1] ?? "",
    "base64",
  ).toString();
  const accepted = expected ? given === `${expected.clientId}:${expected.clientSecret}` : /.:./.test(given);
  if (!accepted) throw unauthorised("invalid_client", "Client Authentication failed");
}

/** A token carries its own generation and expiry, so that issuing one changes no state. */
export function checkToken({ state, now }: World, headers: Headers): void {
  const [, generation, until] = headers.get("authorization")?.match(/^Bearer A21AAsim-(\d+)-(\d+)$/) ?? [];
  if (Number(generation) === state.tokenGeneration && now < Number(until)) return;
  throw unauthorised("invalid_token", "The access token is not valid, or has expired.");
}

export const tokenRoute = routesUnder("/v1/oauth2")("token", "POST /token", "read", ({ world, text }) => {
  if (new URLSearchParams(text).get("grant_type") !== "client_credentials") {
    throw new Refusal(400, [], { error: "unsupported_grant_type", error_description: "Unknown grant_type." });
  }
  const granted = FEATURES.filter((feature) => !world.state.lacks.includes(feature));
  const scopes = [
    "payments/payment/authcapture",
    "payments/refund",
    ...granted.flatMap((each) => SCOPES[each]),
  ];
  return ok({
    scope: scopes.map((scope) => `https://uri.paypal.com/services/${scope}`).join(" "),
    access_token: `A21AAsim-${world.state.tokenGeneration}-${world.now + TOKEN_LIFE_MS}`,
    token_type: "Bearer",
    app_id: "APP-SIMULATOR",
    expires_in: TOKEN_LIFE_MS / SECOND,
  });
});
