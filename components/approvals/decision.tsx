import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Action } from "@/lib/shared/action";
import type { ApiError } from "../data/api";
import { useSession } from "../data/session";
import { usePolicy } from "../data/use-policy";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Input } from "../ui/field";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { useDecide } from "./use-action";
import { allAcknowledged, Warnings } from "./warnings";

const BUTTONS = "flex gap-2 @max-lg:w-full @max-lg:*:flex-1";

/** A lost answer to Confirm is not a failure: the server may well have acted on it. */
export function explainConfirm(error: ApiError): string {
  if (error.code !== "unreachable") return error.message;
  return "PayPilot did not answer, so your Confirm may or may not have arrived. Confirming again cannot send it twice.";
}

/** The foot of a waiting card: its warnings, Confirm and Cancel. */
export function Decision({ action, onDecide }: { action: Action; onDecide(): void }) {
  const { can, caller } = useSession();
  const decide = useDecide();
  const [acknowledge, setAcknowledge] = useState<string[]>([]);
  const [cancelling, setCancelling] = useState(false);
  const cancelButton = useRef<HTMLButtonElement>(null);
  const { action_id, warnings } = action;
  const isOwn = action.requested_by === caller.name;
  // The server has the last word. This only spares offering a Confirm that it would refuse.
  const policy = usePolicy(isOwn && can("approver")).data?.policy;
  const barred = policy?.approvals?.forbid_self_approval;
  const mayConfirm = can("approver") && !barred;
  const mayCancel = can("approver") || (can("agent") && isOwn);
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
  if (barred) hint = "You asked for this, so someone else must confirm it.";
  else if (!mayConfirm) hint = "Nothing is sent until an approver confirms.";
  else if (!ready) hint = "Check the warning to confirm.";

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
                  Cancel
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

function CancelForm({ action, onDecide, onKeep }: { action: Action; onDecide(): void; onKeep(): void }) {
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
        label="Reason for cancelling"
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
        <Button onClick={onKeep}>Keep it</Button>
        <Button type="submit" variant="danger" busy={busy}>
          Cancel it
        </Button>
      </div>
    </Form>
  );
}
