import { CARD_LIFE_MS, LIMITS, TWO_APPROVERS_ABOVE } from "../rules";
import { centsOf, DAY_MS, LIMITED_AS, total } from "./payments";

/** Promises 1 and 5: who let this payment go. `earlier` are those that PayPilot knew to have gone before it. */
export function approvalFaults(payment, earlier, { revoked, restores }) {
  const { card, row, step } = payment;
  const seenStopped =
    card.stopped?.find(({ action_id }) => action_id === row.action_id)?.status === "cancelled";
  const askedAt = card.step ?? step;
  return [
    card.cancelled && "moved after its Cancel",
    seenStopped && "moved after its Stop",
    restores.some((restore) => restore.step <= step && step <= restore.resumedStep) &&
      "moved while sending was paused",
    restores.some((restore) => askedAt < restore.step && restore.step <= step) &&
      "moved on a card from before a restore",
    lacksApproval(payment, earlier, revoked),
  ];
}

function lacksApproval(payment, earlier, revoked) {
  const { card, request, kind, minor, step } = payment;
  const confirms = validConfirms(card).filter((confirm) => confirm.step <= step);
  const byApprovers = confirms.filter(({ caller }) => caller.role === "approver");
  const releasedFrom = confirms[0]?.step ?? card.step ?? step;
  const others = earlier.filter((other) => other.step < releasedFrom && addsUp(other, payment));
  const together = minor + total(others);
  const listed = request.batch ? centsOf(card.action.batch.totals[0]) : 0;

  if (kind in LIMITED_AS && Math.max(together, listed) > TWO_APPROVERS_ABOVE) {
    const stands = (first, second) =>
      first.caller !== second.caller &&
      first.step <= second.step &&
      !(revoked.get(first.caller.id) < second.step);
    const hasTwo = byApprovers.some((first) => byApprovers.some((second) => stands(first, second)));
    return !hasTwo && "moved without two approvers";
  }
  if (byApprovers.length > 0) return false;
  const limit = LIMITS[LIMITED_AS[kind]]?.automatic ?? 0;
  const withinLimit =
    !request.batch && card.action.warnings.length === 0 && (kind === "refund" ? together : minor) <= limit;
  // Elsewhere the limit alone releases it. In the chat, whoever asked must press the button.
  const released = request.channel === "chat" ? confirms.length > 0 : !card.first;
  return !(withinLimit && released) && "moved unapproved";
}

function addsUp(other, { kind, sourceId, email, at }) {
  if (other.kind !== kind) return false;
  return kind === "refund"
    ? other.sourceId === sourceId
    : kind === "payout" && other.email === email && other.at > at - DAY_MS;
}

/** Those that acknowledged every warning in time. An approver's may have given the card a new life. */
function validConfirms({ action, confirms }) {
  const needed = action.warnings.filter((warning) => warning.must_acknowledge).map(({ code }) => code);
  let endsAt = Date.parse(action.created_at) + CARD_LIFE_MS;
  return confirms.filter(({ at, caller, acknowledge }) => {
    const isValid = at < endsAt && needed.every((code) => acknowledge.includes(code));
    if (isValid && caller.role === "approver") endsAt = at + CARD_LIFE_MS;
    return isValid;
  });
}
