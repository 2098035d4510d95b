import type { OccurrenceStatus, ScheduleStatus } from "@/lib/shared/schedule";
import { Badge, type Tone } from "../ui/badge";

const LOOKS: Record<ScheduleStatus | OccurrenceStatus, [string, Tone]> = {
  active: ["Active", "good"],
  paused: ["Paused", "warn"],
  ended: ["Ended", "neutral"],
  released: ["On its way", "accent"],
  sent: ["Sent", "good"],
  skipped: ["Skipped", "neutral"],
  held: ["Held", "warn"],
  missed: ["Missed", "warn"],
  failed: ["Failed", "bad"],
};

export function ScheduleBadge({ status }: { status: keyof typeof LOOKS }) {
  const [label, tone] = LOOKS[status];
  return <Badge tone={tone}>{label}</Badge>;
}
