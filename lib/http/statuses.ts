import { isRefusal } from "../policy/decide";
import type { ErrorCode } from "../shared/error-codes";
import { type Problem, ProblemError } from "../shared/problem";
import { log } from "../system/log";

/** Programs rely on these: a code keeps its status from one release to the next. */
const CODES_BY_STATUS: Record<number, ErrorCode[]> = {
  400: ["invalid_json", "invalid_signature"],
  401: ["unauthorized", "no_shop", "shop_closed"],
  403: ["forbidden", "self_approval", "foreign_host", "foreign_origin", "mcp_disabled", "key_can_confirm"],
  404: ["not_found", "unknown_tool"],
  405: ["method_not_allowed"],
  409: [
    "already_approved",
    "already_decided",
    "name_taken",
    "needs_acknowledgement",
    "not_expired",
    "not_unclaimed",
    "nothing_to_retry",
    "policy_changed",
    "policy_from_file",
    "stale",
    "still_settling",
    "turn_in_progress",
  ],
  410: ["expired"],
  413: ["body_too_large"],
  429: ["rate_limited", "shop_full"],
  500: ["internal_error", "checkpoint_unreadable"],
  502: ["paypal_credentials"],
  503: [
    "being_set_up",
    "demo_full",
    "interrupted",
    "model_not_configured",
    "no_key",
    "paypal_unavailable",
    "policy_unavailable",
    "sending_paused",
    "shutting_down",
    "storage_unavailable",
    "turn_interrupted",
  ],
};

const STATUSES = new Map(
  Object.entries(CODES_BY_STATUS).flatMap(([status, codes]) => codes.map((code) => [code, Number(status)])),
);

/** Any code that is not named here says that the request was understood and cannot be done: 422. */
export function statusOf(code: ErrorCode): number {
  return STATUSES.get(code) ?? (isRefusal(code) ? 409 : code.startsWith("model_") ? 502 : 422);
}

/** The reply to whatever was thrown. A fault of ours is logged, and the caller learns nothing of it. */
export function failureResponse(error: unknown): Response {
  const problem = problemOf(error);
  const { retry_after_seconds, allow } = problem.details ?? {};
  const headers = new Headers();
  if (statusOf(problem.code) === 401) headers.set("www-authenticate", 'Bearer realm="PayPilot"');
  if (retry_after_seconds) headers.set("retry-after", String(retry_after_seconds));
  if (allow) headers.set("allow", String(allow));
  return Response.json({ error: problem }, { status: statusOf(problem.code), headers });
}

function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.toProblem();
  log.error("A request failed", { error });
  return { code: "internal_error", message: "PayPilot failed. The server's log has the cause." };
}
