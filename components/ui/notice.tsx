import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";
import { IconButton } from "./button";
import { cx } from "./cx";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

type Props = {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  action?: ReactNode;
  /** For news of something past, which nothing else would take away. */
  onDismiss?(): void;
  children?: ReactNode;
};

export function Notice({
  tone = "neutral",
  icon: Icon = ICONS[tone],
  title,
  action,
  onDismiss,
  children,
}: Props) {
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={cx("flex gap-2.5 rounded-lg px-3 py-2.5 text-sm", TONES[tone])}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="flex min-w-0 grow flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-64">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
        {action}
      </div>
      {onDismiss && <IconButton icon={X} label="Dismiss" className="-my-1.5 -mr-1.5" onClick={onDismiss} />}
    </div>
  );
}
