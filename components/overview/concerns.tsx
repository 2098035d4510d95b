import { FileClock, Hourglass, Inbox, Scale } from "lucide-react";
import { TONES } from "../ui/badge";
import { cx } from "../ui/cx";
import { Time } from "../ui/time";

const LOOKS = {
  approval: { Icon: Inbox, tone: TONES.accent },
  dispute: { Icon: Scale, tone: TONES.bad },
  invoice: { Icon: FileClock, tone: TONES.warn },
  hold: { Icon: Hourglass, tone: TONES.neutral },
};

/** The kinds of thing that can need attention. They look the same in an empty chat and on the Overview. */
export type Concern = keyof typeof LOOKS;

export function ConcernIcon({ of }: { of: Concern }) {
  const { Icon, tone } = LOOKS[of];
  return (
    <span className={cx("grid size-8 shrink-0 place-items-center rounded-lg", tone)}>
      <Icon className="size-4" />
    </span>
  );
}

export function Deadline({ lead, at }: { lead: string; at: string | undefined }) {
  if (!at) return null;
  return (
    <>
      {` · ${lead} `}
      <Time at={at} dateOnly />
    </>
  );
}
