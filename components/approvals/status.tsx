import {
  Ban,
  Check,
  CircleQuestionMark,
  Clock,
  Hourglass,
  type LucideIcon,
  TimerOff,
  TriangleAlert,
  X,
} from "lucide-react";
import type { Action, ActionStatus } from "@/lib/shared/action";
import { Badge, type Tone } from "../ui/badge";

export const STATUSES: Record<ActionStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: "Waiting", tone: "accent", icon: Clock },
  executing: { label: "Sending", tone: "accent", icon: Hourglass },
  unknown: { label: "Outcome unknown", tone: "warn", icon: CircleQuestionMark },
  submitted: { label: "In progress at PayPal", tone: "warn", icon: Hourglass },
  succeeded: { label: "Done", tone: "good", icon: Check },
  failed: { label: "Failed", tone: "bad", icon: X },
  // Not "Cancelled", which on a card that would cancel an invoice says the opposite of what happened.
  cancelled: { label: "Dropped", tone: "neutral", icon: Ban },
  expired: { label: "Expired", tone: "neutral", icon: TimerOff },
};

export function isUnclaimed({ status, result }: Action): boolean {
  return status === "submitted" && result?.can_take_back === true;
}

/** It has ended, and nothing of it went. */
export function isUnspent({ status, batch }: Action): boolean {
  return (
    status === "cancelled" || status === "expired" || (status === "failed" && !batch?.progress.succeeded)
  );
}

/** What a card's status is called, in its own circumstances. */
export function lookOf(action: Action): (typeof STATUSES)[ActionStatus] {
  const { status, approvals, batch, replaced_by, outcome } = action;
  const look = STATUSES[status];
  if (replaced_by && !outcome) return { ...look, label: "Replaced" };
  if (isUnclaimed(action)) return { ...look, label: "Unclaimed" };
  if (status === "pending" && approvals.needed > 1)
    return { ...look, label: approvals.given.length > 0 ? "Needs a second approver" : "Needs two approvers" };
  if (status === "failed" && batch?.progress.succeeded)
    return { label: "Partly done", tone: "warn", icon: TriangleAlert };
  if (status === "failed" && batch?.progress.cancelled && !batch.progress.failed)
    return { ...STATUSES.cancelled, label: "Stopped" };
  return look;
}

export function StatusBadge({ action }: { action: Action }) {
  const { label, tone, icon } = lookOf(action);
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
