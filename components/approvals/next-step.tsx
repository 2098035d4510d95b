import type { LucideIcon } from "lucide-react";
import type { Action } from "@/lib/shared/action";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { useDecide } from "./use-action";

type Props = { action: Action; path: string; icon: LucideIcon; onDecide(): void; children: string };

/** A button on a receipt. */
export function NextStep({ action, path, icon, onDecide, children }: Props) {
  const decide = useDecide();
  const { submit, busy, error } = useSubmit(() => {
    onDecide();
    return decide(path, { action_id: action.action_id });
  });
  return (
    <>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {/* A double click on Confirm must not land on the Stop that takes its place. */}
      <Button
        icon={icon}
        busy={busy}
        className="@lg:self-start"
        onClick={({ detail: clicks }) => clicks < 2 && submit()}
      >
        {children}
      </Button>
    </>
  );
}
