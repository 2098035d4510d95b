import type { ReactNode } from "react";
import { cx } from "./cx";

type Props = {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list that runs to the edges. */
  flush?: boolean;
  /** Dims what it shows while a change to it is saved. */
  busy?: boolean;
  className?: string;
  children: ReactNode;
};

export function Panel({ title, description, actions, flush, busy, className, children }: Props) {
  return (
    <section
      aria-busy={busy}
      className={cx(
        "min-w-0 overflow-clip rounded-xl border bg-raised shadow-card transition-opacity aria-busy:opacity-60 aria-busy:delay-200",
        className,
      )}
    >
      {title && (
        <div className="flex min-h-13.25 flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2">
          <div className="min-w-0 grow basis-32 py-1">
            <h2 className="font-medium">{title}</h2>
            {description && <p className="text-muted text-sm">{description}</p>}
          </div>
          {actions && <div className="flex min-w-0 flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {flush ? children : <div className="p-4">{children}</div>}
    </section>
  );
}
