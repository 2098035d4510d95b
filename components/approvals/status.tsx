import { Ban, Check, CircleQuestionMark, Clock, Hourglass, type LucideIcon, TimerOff, X } from "lucide-react";
import type { Action, ActionStatus } from "@/lib/shared/action";
import { Badge, type Tone } from "../ui/badge";

export const STATUSES: Record<ActionStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: "Waiting", tone: "accent", icon: Clock },
  executing: { label: "Sending", tone: "accent", icon: Hourglass },
  unknown: { label: "Outcome unknown", tone: "warn", icon: CircleQuestionMark },
  submitted: { label: "In progress at PayPal", tone: "warn", icon: Hourglass },
  succeeded: { label: "Done", tone: "good", icon: Check },
  failed: { label: "Failed", tone: "bad", icon: X },
  cancelled: { label: "Cancelled", tone: "neutral", icon: Ban },
  expired: { label: "Expired", tone: "neutral", icon: TimerOff },
};

export function isUnclaimed({ status, result }: Action): boolean {
  return status === "submitted" && result?.can_take_back === true;
}

export function StatusBadge({ action }: { action: Action }) {
  const { label, tone, icon } = STATUSES[action.status];
  return (
    <Badge tone={tone} icon={icon}>
      {isUnclaimed(action) ? "Unclaimed" : label}
    </Badge>
  );
}
