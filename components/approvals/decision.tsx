import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Action } from "@/lib/shared/action";
import { countOf } from "../books/words";
import type { ApiError } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Input } from "../ui/field";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { pathOf, useDecide } from "./use-action";
import { useRights } from "./use-rights";
import { allAcknowledged, Warnings } from "./warnings";

const BUTTONS = "flex gap-2 @max-lg:w-full @max-lg:*:flex-1";

/** A lost answer to Confirm is not a failure: the server may well have acted on it. */
export function explainConfirm(error: ApiError): string {
  if (error.code !== "unreachable") return error.message;
  return "PayPilot did not answer, so your Confirm may or may not have arrived. Confirming again cannot send it twice.";
}

type Props = { action: Action; onDecide(): void };

type RowProps = { unticked: number[]; onTickAll(): void };

/** The foot of a waiting card. While rows are unticked it has no Confirm, which would send them all the same. */
export function Decision({ unticked, onTickAll, ...props }: Props & RowProps) {
  return unticked.length > 0 ? (
    <Redraw {...props} unticked={unticked} onTickAll={onTickAll} />
  ) : (
    <ConfirmOrDrop {...props} />
  );
}

function Redraw({ action: { action_id, batch }, unticked, onTickAll, onDecide }: Props & RowProps) {
  const decide = useDecide();
  const none = unticked.length === batch?.count;
  const { submit, busy, error } = useSubmit(() => {
    onDecide();
    return decide(`${pathOf(action_id)}/leave-out`, { action_id, rows: unticked });
  });
  return (
    <div className="flex flex-col gap-2 border-t bg-subtle px-4 py-3 @lg:px-5">
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="text-muted text-sm">
          {none
            ? "No row is left. Tick them again, and drop the card."
            : `${countOf(unticked.length, "row")} unticked. The new card shows what is left.`}
        </p>
        <div className={BUTTONS}>
          <Button disabled={busy} onClick={onTickAll}>
            Tick all
          </Button>
          <Button variant="primary" disabled={none} busy={busy} onClick={() => submit()}>
            Draw a new card
          </Button>
        </div>
      </div>
    </div>
  );
}

function ConfirmOrDrop({ action, onDecide }: Props) {
  const { mayConfirm, mayCancel, why } = useRights([action])(action);
  const decide = useDecide();
  const [acknowledge, setAcknowledge] = useState<string[]>([]);
  const [cancelling, setCancelling] = useState(false);
  const cancelButton = useRef<HTMLButtonElement>(null);
  const { action_id, warnings, approvals } = action;
  const ready = allAcknowledged(warnings, acknowledge);
  const confirm = useSubmit(() => {
    onDecide();
    return decide("/api/confirm", { action_id, acknowledge });
  });

  function keepIt() {
    flushSync(() => setCancelling(false));
    cancelButton.current?.focus();
  }

  let hint = "Nothing is sent until you confirm.";
  if (why) hint = why;
  else if (!ready) hint = "Check each warning to confirm.";
  else if (approvals.given.length > 0) hint = "Yours is the second approval, and sends it.";
  else if (approvals.needed > 1) hint = "Nothing is sent until a second approver confirms too.";

  return (
    <>
      <div className="flex flex-col gap-2 px-4 pb-4 empty:hidden @lg:px-5">
        <Warnings
          warnings={warnings}
          acknowledged={acknowledge}
          onChange={mayConfirm ? setAcknowledge : undefined}
        />
        {confirm.error && <Notice tone="bad">{explainConfirm(confirm.error)}</Notice>}
      </div>
      <div className="border-t bg-subtle px-4 py-3 @lg:px-5">
        {cancelling ? (
          <CancelForm action={action} onDecide={onDecide} onKeep={keepIt} />
        ) : (
          <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
            <p className="text-muted text-sm">{hint}</p>
            <div className={BUTTONS}>
              {mayCancel && (
                <Button
                  ref={cancelButton}
                  data-cancel
                  disabled={confirm.busy}
                  onClick={() => setCancelling(true)}
                >
                  Drop
                </Button>
              )}
              {mayConfirm && (
                <Button
                  variant="primary"
                  data-confirm
                  className="min-w-28"
                  disabled={!ready}
                  busy={confirm.busy}
                  onClick={() => confirm.submit()}
                >
                  Confirm
                </Button>
              )}
            </div>
          </div>
        )}
      </div>
    </>
  );
}

function CancelForm({ action, onDecide, onKeep }: Props & { onKeep(): void }) {
  const decide = useDecide();
  const [reason, setReason] = useState("");
  const { submit, busy, error } = useSubmit(() => {
    onDecide();
    return decide("/api/cancel", { action_id: action.action_id, reason: reason.trim() || undefined });
  });
  return (
    <Form
      className="flex flex-wrap items-start gap-2"
      onKeyDown={({ key }) => key === "Escape" && onKeep()}
      onSubmit={submit}
    >
      <Input
        label="Reason for dropping it"
        hideLabel
        placeholder="Reason (optional)"
        autoFocus
        maxLength={500}
        className="grow basis-48"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
        error={error?.message}
      />
      <div className={BUTTONS}>
        <Button onClick={onKeep}>Keep the card</Button>
        <Button type="submit" variant="danger" busy={busy}>
          Drop the card
        </Button>
      </div>
    </Form>
  );
}
