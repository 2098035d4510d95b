import { inWords } from "../books/words";
import { Badge, type Tone } from "../ui/badge";

const EVENTS: Record<string, [string, Tone]> = {
  "action.proposed": ["Asked", "neutral"],
  "action.confirmed": ["Confirmed", "accent"],
  "action.auto_approved": ["Within policy", "accent"],
  "action.scheduled": ["On schedule", "accent"],
  "occurrence.held": ["Held", "warn"],
  "occurrence.missed": ["Missed", "warn"],
  "action.succeeded": ["Done", "good"],
  "action.submitted": ["In progress at PayPal", "warn"],
  "action.refused": ["Refused", "bad"],
  "action.failed": ["Failed", "bad"],
  "action.unknown": ["Outcome unknown", "warn"],
  "action.handed_over": ["Needs a person", "warn"],
  "action.warned": ["Warned", "warn"],
  "policy.changed": ["Policy changed", "warn"],
};

/** Any other event reads well enough as its own words: "key.added" is "Key added". */
export function EventBadge({ event }: { event: string }) {
  const [label, tone] = EVENTS[event] ?? [inWords(event.replace(/^action\./, "").replace(".", " "))];
  return <Badge tone={tone}>{label}</Badge>;
}
