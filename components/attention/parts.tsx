import {
  CalendarX,
  CircleHelp,
  CircleX,
  DatabaseBackup,
  FileClock,
  Hourglass,
  Inbox,
  type LucideIcon,
  Scale,
} from "lucide-react";
import {
  ATTENTION_KINDS,
  type AttentionItem,
  type AttentionKind,
  type AttentionList,
} from "@/lib/shared/attention";
import { useApi } from "../data/use-api";
import { TONES } from "../ui/badge";
import { cx } from "../ui/cx";
import { Time } from "../ui/time";

export function useAttention() {
  return useApi<AttentionList>("/api/attention");
}

/** The link stays on this origin, which need not be the address that the server knows itself by. */
export function pathOf(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

const LOOKS: Record<AttentionKind, { Icon: LucideIcon; tone: string }> = {
  restore: { Icon: DatabaseBackup, tone: TONES.warn },
  unknown: { Icon: CircleHelp, tone: TONES.warn },
  approval: { Icon: Inbox, tone: TONES.accent },
  failed: { Icon: CircleX, tone: TONES.bad },
  missed: { Icon: CalendarX, tone: TONES.bad },
  dispute: { Icon: Scale, tone: TONES.bad },
  overdue: { Icon: FileClock, tone: TONES.warn },
  hold: { Icon: Hourglass, tone: TONES.neutral },
};

export function KindIcon({ kind }: { kind: AttentionKind }) {
  const { Icon, tone } = LOOKS[kind];
  return (
    <span className={cx("grid size-8 shrink-0 place-items-center rounded-lg", tone)}>
      <Icon className="size-4" />
    </span>
  );
}

export function Note({ item: { note, deadline } }: { item: AttentionItem }) {
  return (
    <>
      {note}
      {deadline && (
        <span className="inline-block whitespace-pre">
          {" by "}
          <Time at={deadline} dateOnly />
        </span>
      )}
    </>
  );
}

/** A kind that could not be read never passes for none. */
export function Unavailable({ list: { unavailable } }: { list: AttentionList }) {
  return unavailable.map(({ kind, error }) => (
    <p key={kind} className="px-4 py-2.5 text-faint text-sm first-letter:uppercase">
      {ATTENTION_KINDS[kind].many} could not be read. {error.message}
    </p>
  ));
}
