import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";

type Props = {
  title: string;
  description?: string;
  label: string;
  value: string;
  done: string;
  onClose(): void;
  children: ReactNode;
};

/** A secret that cannot be shown again. The focus starts on it, so that a second Enter closes nothing. */
export function ShownOnce({ label, value, done, children, ...dialog }: Props) {
  const footer = (
    <Button variant="primary" onClick={dialog.onClose}>
      {done}
    </Button>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <div className="flex flex-col gap-4">
        <div tabIndex={-1} data-autofocus className="rounded-lg border bg-subtle p-3">
          <Copyable label={label} value={value} />
        </div>
        {children}
      </div>
    </Dialog>
  );
}
