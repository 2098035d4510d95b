import { type LucideIcon, RotateCw, Undo2 } from "lucide-react";
import type { Action } from "@/lib/shared/action";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { ActionResult } from "../results/action-result";
import { TONES } from "../ui/badge";
import { Button, Spinner } from "../ui/button";
import { Copyable } from "../ui/copy";
import { cx } from "../ui/cx";
import { Fact, Facts } from "../ui/facts";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import { Resolve } from "./resolve";
import { isUnclaimed, STATUSES } from "./status";
import { useDecide } from "./use-action";

type Props = { action: Action; onDecide(): void; onAskedAgain?(successor: Action): void };

export function headline({ status, outcome, error, unsettled }: Action): string {
  if (unsettled?.can_resolve)
    return "It is not known whether PayPal did this. Asking again will not do it twice.";
  if (status === "executing") return "Sending this to PayPal…";
  if (status === "expired") return "Nobody decided in time. Nothing was sent.";
  if (status === "cancelled") return error?.message ?? "Cancelled. Nothing was sent.";
  return error?.message ?? outcome ?? STATUSES[status].label;
}

/** The foot of a card that no longer waits: what became of it, and what can be done next. */
export function Receipt({ action, onDecide, onAskedAgain }: Props) {
  const { can } = useSession();
  const { status, decided_by, decided_at, paypal_id, reason, error, warnings, unsettled } = action;
  const { tone, icon: Icon } = STATUSES[status];
  const debugId = error?.details?.debug_id;
  const released = action.approval === "person" ? "Confirmed by" : "Released by";

  return (
    <div className="flex flex-col gap-3 border-t bg-subtle px-4 py-3.5 @lg:px-5">
      <p className="flex gap-2.5 font-medium">
        <span className={cx("mt-px grid size-5 shrink-0 place-items-center rounded-full", TONES[tone])}>
          {status === "executing" ? (
            <Spinner className="size-3" />
          ) : (
            <Icon className="size-3" strokeWidth={2.5} />
          )}
        </span>
        <span className="min-w-0">{headline(action)}</span>
      </p>
      <Facts className="empty:hidden">
        {decided_by && decided_at && action.approval !== "none" && (
          <Fact label={status === "cancelled" ? "Cancelled by" : released}>
            {decided_by} <span className="text-faint">·</span> <Time at={decided_at} />
          </Fact>
        )}
        {reason && reason !== error?.message && (
          <Fact label={status === "cancelled" ? "Reason" : "Note"}>{reason}</Fact>
        )}
        {warnings.length > 0 && (
          <Fact label="Warned">{warnings.map(({ message }) => message).join("\n")}</Fact>
        )}
        {paypal_id && (
          <Fact label="PayPal id">
            <Copyable label="PayPal id" value={paypal_id} />
          </Fact>
        )}
        {typeof debugId === "string" && (
          <Fact label="PayPal debug id">
            <Copyable label="PayPal debug id" value={debugId} />
          </Fact>
        )}
      </Facts>
      <ActionResult action={action} />
      {unsettled && <Resolve id={action.action_id} unsettled={unsettled} onDecide={onDecide} />}
      {status === "expired" && onAskedAgain && can("agent") && (
        <NextStep
          action={action}
          path="/api/ask-again"
          icon={RotateCw}
          onDecide={onDecide}
          onDone={onAskedAgain}
        >
          Ask again
        </NextStep>
      )}
      {isUnclaimed(action) && can("approver") && (
        <NextStep
          action={action}
          path={`/api/actions/${action.action_id}/take-back`}
          icon={Undo2}
          onDecide={onDecide}
        >
          Take it back
        </NextStep>
      )}
    </div>
  );
}

type NextStepProps = Pick<Props, "action" | "onDecide"> & {
  path: string;
  icon: LucideIcon;
  onDone?(action: Action): void;
  children: string;
};

function NextStep({ action, path, icon, onDecide, onDone, children }: NextStepProps) {
  const decide = useDecide();
  const { submit, busy, error } = useSubmit(async () => {
    onDecide();
    const answer = await decide(path, { action_id: action.action_id });
    onDone?.(answer);
  });
  return (
    <>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <Button icon={icon} busy={busy} className="@lg:self-start" onClick={() => submit()}>
        {children}
      </Button>
    </>
  );
}
