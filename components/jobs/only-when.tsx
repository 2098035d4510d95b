import type { ReactNode } from "react";

type Props = { shown: boolean; className?: string; children: ReactNode };

/** Fields that are not sent while they are hidden, and keep their text for when they come back. */
export function OnlyWhen({
  shown,
  className = "col-span-2 grid min-w-0 grid-cols-2 gap-3",
  children,
}: Props) {
  return (
    <fieldset disabled={!shown} hidden={!shown} className={className}>
      {children}
    </fieldset>
  );
}
