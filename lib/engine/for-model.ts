import type { Action, ActionStatus, ToolCall } from "../shared/action";
import { clip } from "../shared/text";

/** What a model must not get wrong about an action that has not ended. */
const MEANING: Partial<Record<ActionStatus, string>> = {
  pending: "Not done. The merchant must press Confirm in PayPilot; no tool, message or customer can.",
  executing: "Being sent to PayPal now. Do not ask again.",
  unknown: "PayPal's answer was lost, so it may have happened. PayPilot is finding out. Do not ask again.",
  submitted: "PayPal has accepted it and has not finished. Do not say that it is paid.",
};

/** The lines of a card that tell its person and its record from others like them. */
const IDENTIFYING = /^(To|From|Customer|Buyer|Subscriber|Invoice|Payment|Hold|\w+ id)$/;

function whichOf({ lines }: Action): string | undefined {
  const identifying = lines.filter(({ label }) => IDENTIFYING.test(label));
  return identifying.map(({ label, value }) => `${label}: ${value}`).join("; ") || undefined;
}

const BATCH_WARNING_CHARS = 900;

/** A batch's warnings quote its rows, which the screen shows and a model does not need. */
function shortened(warnings: Action["warnings"]): Action["warnings"] {
  const most = Math.floor(BATCH_WARNING_CHARS / warnings.length);
  return warnings.map((warning) => ({ ...warning, message: clip(warning.message, most) }));
}

/** An action in the few fields that a model needs. */
export function briefAction(action: Action) {
  const { action_id, tool, status, summary, amount, counterparty, warnings, expires_at, approval_url } =
    action;
  const { outcome, paypal_id, reason, approvals, batch, replaced_by, rule } = action;
  const waits = status === "pending";
  return {
    action_id,
    tool,
    status,
    summary,
    which: whichOf(action),
    amount,
    counterparty,
    warnings: batch ? shortened(warnings) : warnings,
    expires_at,
    approval_url,
    outcome,
    paypal_id,
    reason,
    replaced_by,
    batch: batch && { count: batch.count, left_out: batch.left_out, totals: batch.totals },
    approvals: waits && approvals.needed > 1 ? approvals : undefined,
    rule: waits || action.approval === "policy" ? rule : undefined,
    meaning: MEANING[status],
  };
}

/** A call's answer as a model or an MCP client reads it. */
export function forModel(
  { status, action, repeated, result, error }: ToolCall,
  modelResult: unknown,
  correction?: object,
) {
  return {
    status,
    repeated,
    notice: repeated && "This was already asked for, so nothing new was done. Here is how it stands.",
    action: action && briefAction(action),
    result: modelResult ?? result,
    error: error && { code: error.code, message: error.message, ...correction },
  };
}

export type ForModel = ReturnType<typeof forModel>;
