import { z } from "zod";
import { ProblemError } from "../shared/problem";
import { FEATURE_ADVICE, type Feature, ISSUE_ADVICE } from "./advice";
import { links, maybe, text } from "./wire";

type Code =
  "not_found" | "paypal_refused" | "paypal_unavailable" | "paypal_credentials" | "paypal_feature_missing";

/**
 * What a failed call did at PayPal. After `refused` and `not_sent`, this call changed nothing.
 * After `unknown` it may have, and only PayPal's records can say.
 */
type Effect = "refused" | "not_sent" | "unknown";

type Facts = {
  effect: Effect;
  status?: number;
  issue?: string;
  debugId?: string;
  /** The part of the request that PayPal objects to. */
  field?: string;
  /** The resource that the objection points at. */
  link?: string;
  cause?: unknown;
};

export class PayPalError extends ProblemError {
  declare readonly code: Code;
  readonly effect: Effect;
  readonly status?: number;
  readonly issue?: string;
  readonly debugId?: string;
  readonly field?: string;
  readonly link?: string;

  constructor(code: Code, message: string, facts: Facts) {
    const { issue, debugId, cause } = facts;
    const details = { ...(issue && { issue }), ...(debugId && { debug_id: debugId }) };
    super(code, message, { details: issue || debugId ? details : undefined, cause });
    this.name = "PayPalError";
    this.effect = facts.effect;
    this.status = facts.status;
    this.issue = issue;
    this.debugId = debugId;
    this.field = facts.field;
    this.link = facts.link;
  }

  /** The same failure, as a step of a larger call on which it has another effect. */
  withEffect(effect: Effect): PayPalError {
    return new PayPalError(this.code, this.message, { ...this, effect, cause: this });
  }
}

/** The result of a read, or undefined if PayPal has no such thing. */
export async function ifFound<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof PayPalError && error.code === "not_found") return undefined;
    throw error;
  }
}

/** PayPal may show a payment and deny its order or refund, as when another app made it. */
export function isDenied(error: unknown): boolean {
  return error instanceof PayPalError && error.status === 403 && error.code === "paypal_refused";
}

/** The same as `ifFound`, for a record that only adds to what is known without it. */
export function ifShown<T>(read: Promise<T>): Promise<T | undefined> {
  return ifFound(read).catch((error: unknown) => (isDenied(error) ? undefined : Promise.reject(error)));
}

/** What a call is about, for wording its errors. */
export type Subject = { noun: string; feature?: Feature };

export function notFound({ noun }: Subject, facts: Facts): PayPalError {
  return new PayPalError("not_found", `No such ${noun} in this PayPal account.`, facts);
}

export function unavailable(what: string, facts: Facts): PayPalError {
  return new PayPalError("paypal_unavailable", `${what} Try again in a moment.`, facts);
}

const errorBody = z
  .object({
    name: text,
    message: text,
    error: text,
    error_description: text,
    debug_id: text,
    debugId: text,
    details: maybe(z.array(z.object({ issue: text, description: text, field: text, link: links }))),
  })
  .catch({});

const ISSUE_CODE = /^[A-Z][A-Z0-9_]*$/;
const VAULT_NOT_ENABLED = /^NOT_ENABLED_.*VAULT/;
// Any other 403 is about the account or the request, and no switch on the app would mend it.
const NO_PERMISSION = /AUTHORIZ|PERMISSION|NOT_ALLOWED|SCOPE|FORBIDDEN|ACCESS/i;

export function errorFromReply(
  status: number,
  headers: Headers,
  json: unknown,
  subject: Subject,
): PayPalError {
  const body = errorBody.parse(json);
  const detail = body.details?.[0];
  // Payouts and Reporting put a sentence where the others put a code.
  const coded = detail?.issue !== undefined && ISSUE_CODE.test(detail.issue);
  const issue = coded ? detail.issue : (body.name ?? body.error);
  const facts = {
    status,
    issue,
    debugId: body.debug_id ?? body.debugId ?? headers.get("paypal-debug-id") ?? undefined,
    field: detail?.field,
    link: detail?.link?.[0]?.href,
  };

  if (status === 409 || issue === "PREVIOUS_REQUEST_IN_PROGRESS") {
    return unavailable("PayPal is still working on an earlier request.", { ...facts, effect: "unknown" });
  }
  if (status < 400 || status === 408 || status >= 500) {
    return unavailable(`PayPal failed with HTTP ${status}.`, { ...facts, effect: "unknown" });
  }

  const refused = { ...facts, effect: "refused" } as const;
  if (status === 429) return unavailable("PayPal is limiting how often it may be called.", refused);
  if (status === 401) {
    const message =
      "PayPal does not accept the credentials. Check PAYPAL_CLIENT_ID and PAYPAL_CLIENT_SECRET, and that PAYPAL_MODE (sandbox or live) is the one that they were made for.";
    return new PayPalError("paypal_credentials", message, refused);
  }
  if (status === 404) return notFound(subject, refused);

  const advice = issue === undefined ? undefined : ISSUE_ADVICE[issue];
  if (advice) return new PayPalError("paypal_refused", advice, refused);
  const forbidden = status === 403 && (issue === undefined || NO_PERMISSION.test(issue));
  const missing = VAULT_NOT_ENABLED.test(issue ?? "") ? "vault" : forbidden && subject.feature;
  if (missing) return new PayPalError("paypal_feature_missing", FEATURE_ADVICE[missing], refused);

  // Beside a code, the message at the top is the same for every error of its status.
  const code = coded ? `${issue?.toLowerCase().replaceAll("_", " ")} (${issue}).` : undefined;
  const words =
    detail?.description ?? code ?? detail?.issue ?? body.message ?? body.error_description ?? issue;
  const where = detail?.field ? ` (${detail.field})` : "";
  return new PayPalError("paypal_refused", `PayPal refused${where}: ${words ?? `HTTP ${status}.`}`, refused);
}

/** An outage or wrong credentials, which say nothing of what was asked. */
export function isUnreachable(error: { code: string } | undefined): boolean {
  return error?.code === "paypal_unavailable" || error?.code === "paypal_credentials";
}
