import { RotateCw, Undo2 } from "lucide-react";
import type { Action } from "@/lib/shared/action";
import { useSession } from "../data/session";
import { ActionResult } from "../results/action-result";
import { TONES } from "../ui/badge";
import { Spinner } from "../ui/button";
import { Copyable } from "../ui/copy";
import { cx } from "../ui/cx";
import { Fact, Facts } from "../ui/facts";
import { Time } from "../ui/time";
import { BatchProgress } from "./batch-progress";
import { NextStep } from "./next-step";
import { Resolve } from "./resolve";
import { isUnclaimed, lookOf, STATUSES } from "./status";
import { wasReplaced } from "./use-action";
import { WARNING_TITLES } from "./warnings";

type Props = { action: Action; onDecide(): void; successor?: Action };

export function headline(action: Action): string {
  const { status, outcome, error, unsettled, batch } = action;
  if (wasReplaced(action)) return "Another card has taken this one's place.";
  if (batch && outcome) return outcome;
  if (unsettled?.can_resolve)
    return "It is not known whether PayPal did this. Asking again will not do it twice.";
  if (status === "executing") return "Sending this to PayPal…";
  if (status === "expired") return "Nobody decided in time. Nothing was sent.";
  if (status === "cancelled")
    return error?.message ?? "This card was dropped, so nothing was sent to PayPal or changed there.";
  return error?.message ?? outcome ?? STATUSES[status].label;
}

/** The foot of a card that no longer waits: what became of it, and what can be done next. */
export function Receipt({ action, onDecide, successor }: Props) {
  const { can } = useSession();
  const { status, decided_by, decided_at, paypal_id, reason, error, unsettled, batch, approvals } = action;
  // That one is advice on which of two waiting cards to confirm.
  const warnings = action.warnings.filter(({ code }) => code !== "other_card_waiting");
  const { tone, icon: Icon } = lookOf(action);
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
      {batch && action.outcome && (
        <BatchProgress action={action} batch={batch} tried={successor} onDecide={onDecide} />
      )}
      <Facts className="empty:hidden">
        {decided_by && decided_at && action.approval !== "none" && (
          <Fact label={status === "cancelled" && error?.code !== "stopped" ? "Dropped by" : released}>
            {status !== "cancelled" && approvals.given.length > 1
              ? approvals.given.join(" and ")
              : decided_by}{" "}
            <span className="text-faint">·</span> <Time at={decided_at} />
          </Fact>
        )}
        {reason && reason !== error?.message && (
          <Fact label={status === "cancelled" ? "Reason" : "Note"}>{reason}</Fact>
        )}
        {warnings.length > 0 && (
          <Fact label="Warned">
            {warnings.map(({ code, message }) => (batch && WARNING_TITLES[code]) || message).join("\n")}
          </Fact>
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
      {unsettled && !batch && <Resolve id={action.action_id} unsettled={unsettled} onDecide={onDecide} />}
      {status === "expired" && !action.replaced_by && !action.part_of && can("agent") && (
        <NextStep action={action} path="/api/ask-again" icon={RotateCw} onDecide={onDecide}>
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
