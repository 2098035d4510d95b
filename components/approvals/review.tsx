import { useState } from "react";
import type { Action } from "@/lib/shared/action";
import { toApiError } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Money } from "../ui/money";
import { Notice } from "../ui/notice";
import { CardDetails } from "./card-details";
import { explainConfirm } from "./decision";
import { DirectionTotals } from "./direction";
import { headline } from "./receipt";
import { StatusBadge } from "./status";
import { useAction, useDecide } from "./use-action";
import { allAcknowledged, Warnings } from "./warnings";

type ById<Value> = Record<string, Value | undefined>;

/**
 * Several cards with their totals. `actions` is fixed when it opens, so a card that arrives meanwhile is
 * never confirmed unseen. Each gets its own Confirm, and one that fails does not hold up the rest.
 */
export function Review({ actions, onClose }: { actions: Action[]; onClose(): void }) {
  const decide = useDecide();
  const [acknowledged, setAcknowledged] = useState<ById<string[]>>({});
  const [errors, setErrors] = useState<ById<string>>({});
  const [finished, setFinished] = useState(false);
  const ready = actions.every(({ action_id, warnings }) =>
    allAcknowledged(warnings, acknowledged[action_id] ?? []),
  );
  const refused = Object.keys(errors).length;

  const { submit, busy } = useSubmit(async () => {
    for (const { action_id } of actions) {
      await decide("/api/confirm", { action_id, acknowledge: acknowledged[action_id] }).catch((error) =>
        setErrors((before) => ({ ...before, [action_id]: explainConfirm(toApiError(error)) })),
      );
    }
    setFinished(true);
  });

  let standing = ready ? "" : "Check each warning to confirm.";
  if (finished) standing = `${actions.length - refused} of ${actions.length} confirmed.`;

  return (
    <Dialog
      title={`Review ${actions.length} ${actions.length === 1 ? "card" : "cards"}`}
      onClose={onClose}
      footer={
        <>
          <p role="status" className="mr-auto text-muted text-sm max-sm:w-full max-sm:empty:hidden">
            {standing}
          </p>
          <Button
            variant="primary"
            disabled={!ready}
            busy={busy}
            onClick={finished ? onClose : () => submit()}
          >
            {finished ? "Done" : `Confirm ${actions.length}`}
          </Button>
        </>
      }
    >
      <DirectionTotals actions={actions} className="rounded-xl border bg-subtle p-4" />
      <ul className="-mb-4 divide-y first:-mt-4">
        {actions.map((action) => (
          <ReviewRow
            key={action.action_id}
            given={action}
            error={errors[action.action_id]}
            acknowledged={acknowledged[action.action_id] ?? []}
            onAcknowledge={(codes) => setAcknowledged({ ...acknowledged, [action.action_id]: codes })}
          />
        ))}
      </ul>
    </Dialog>
  );
}

type RowProps = {
  given: Action;
  error?: string;
  acknowledged: string[];
  onAcknowledge(codes: string[]): void;
};

function ReviewRow({ given, error, acknowledged, onAcknowledge }: RowProps) {
  const action = useAction(given);
  const waits = action.status === "pending";
  return (
    <li className="flex flex-col gap-2.5 py-4">
      <div className="flex justify-between gap-4 font-medium">
        <h3 className="min-w-0">{action.summary}</h3>
        {action.amount && <Money amount={action.amount} />}
      </div>
      {waits ? (
        <CardDetails action={action} brief />
      ) : (
        <p className="flex items-start gap-2 text-sm">
          <StatusBadge action={action} />
          <span className="min-w-0">{headline(action)}</span>
        </p>
      )}
      {(waits || !allAcknowledged(action.warnings, acknowledged)) && (
        <Warnings warnings={action.warnings} acknowledged={acknowledged} onChange={onAcknowledge} />
      )}
      {error && error !== headline(action) && <Notice tone="bad">{error}</Notice>}
    </li>
  );
}
