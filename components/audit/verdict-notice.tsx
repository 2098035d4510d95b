import { ShieldCheck, ShieldX } from "lucide-react";
import type { Verdict } from "@/lib/audit/verify";
import { Notice } from "../ui/notice";

export function VerdictNotice({ verdict }: { verdict: Verdict }) {
  const { entries, checkpoint } = verdict;
  if (!verdict.intact) {
    return (
      <Notice tone="bad" icon={ShieldX} title="The log does not hold">
        {verdict.reason} Nothing from there on can be trusted. Export the log now, and compare it with a
        backup and with PayPal's records.
      </Notice>
    );
  }
  const reach = checkpoint
    ? `A checkpoint outside the database shows that nothing up to entry ${checkpoint} was cut off.`
    : "There is no checkpoint outside the database yet, so an end that was cut off might not show.";
  return (
    <Notice tone="good" icon={ShieldCheck} title="The log is intact">
      {entries === 0
        ? "It has no entries yet."
        : `No entry up to ${entries} was changed, moved or removed. ${reach}`}
    </Notice>
  );
}
