import { ShieldCheck, ShieldX } from "lucide-react";
import type { Verdict } from "@/lib/audit/verify";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

type Props = { verdict: Verdict; onShow(seq: number): void; onDismiss(): void };

export function VerdictNotice({ verdict, onShow, onDismiss }: Props) {
  const { entries, checkpoint } = verdict;
  if (!verdict.intact) {
    const show = (
      <Button size="sm" onClick={() => onShow(verdict.first_bad)}>
        Find entry {verdict.first_bad}
      </Button>
    );
    return (
      <Notice tone="bad" icon={ShieldX} title="The log does not hold" action={show}>
        {verdict.reason} Nothing from there on can be trusted. Export the log now, and compare it with a
        backup and with PayPal's records.
      </Notice>
    );
  }
  const reach = checkpoint
    ? `A checkpoint outside the database shows that nothing up to entry ${checkpoint} was cut off.`
    : "There is no checkpoint outside the database yet, so an end that was cut off might not show.";
  return (
    <Notice tone="good" icon={ShieldCheck} title="The log is intact" onDismiss={onDismiss}>
      {entries === 0
        ? "It has no entries yet."
        : `No entry up to ${entries} was changed, moved or removed. ${reach}`}
    </Notice>
  );
}
