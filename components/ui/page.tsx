import type { ReactNode } from "react";
import { useWaitingCount } from "../data/use-waiting";
import { cx } from "./cx";

/** Names the tab, with the number of actions that need a person in front. */
export function TabTitle({ children }: { children: string }) {
  const waiting = useWaitingCount();
  return <title>{`${waiting > 0 ? `(${waiting}) ` : ""}${children} · PayPilot`}</title>;
}

type Props = {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** A reading width, for cards and forms. */
  narrow?: boolean;
  children: ReactNode;
};

export function Page({ title, description, actions, narrow, children }: Props) {
  return (
    <div
      className={cx(
        "mx-auto flex w-full flex-col gap-5 px-4 py-5 sm:px-8 sm:py-8",
        narrow ? "max-w-3xl" : "max-w-6xl",
      )}
    >
      <TabTitle>{title}</TabTitle>
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0">
          <h1 className="font-semibold text-2xl leading-9 tracking-tight">{title}</h1>
          {description && <div className="mt-0.5 text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
