import { useEffect, useEffectEvent, useState } from "react";
import { type Action, type ActionStatus, matchesSearch } from "@/lib/shared/action";
import { countOf } from "../books/words";
import { toApiError } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { CardDetails } from "./card-details";
import { explainConfirm } from "./decision";
import { DirectionTotals } from "./direction";
import { headline } from "./receipt";
import { FEW_ROWS, RowSearch, RowTable, type TableRow } from "./row-table";
import { isUnspent, StatusBadge } from "./status";
import { useAction, useDecide } from "./use-action";
import { useRights } from "./use-rights";
import { allAcknowledged, Warnings } from "./warnings";

type ById<Value> = Record<string, Value | undefined>;

const ENDINGS: Record<ActionStatus | "half_approved", string> = {
  succeeded: "done",
  submitted: "in progress at PayPal",
  executing: "being sent",
  unknown: "of unknown outcome",
  failed: "failed",
  cancelled: "dropped",
  expired: "expired",
  half_approved: "waiting for a second approver",
  pending: "still waiting",
};

/** "20 done, 5 failed, 1 dropped." */
function howTheyStand(actions: Action[]): string {
  const endings = actions.map(({ status, approvals }) =>
    status === "pending" && approvals.given.length > 0 ? "half_approved" : status,
  );
  const parts = Object.entries(ENDINGS).flatMap(([ending, words]) => {
    const { length } = endings.filter((each) => each === ending);
    return length > 0 ? `${length} ${words}` : [];
  });
  return `${parts.join(", ")}.`;
}

/**
 * Several cards with their totals. `given` is fixed when it opens, so a card that arrives meanwhile is
 * never confirmed unseen. Each gets its own Confirm, and one that fails does not hold up the rest.
 */
export function Review({ actions: given, onClose }: { actions: Action[]; onClose(): void }) {
  const decide = useDecide();
  const rightsTo = useRights(given);
  const [heard, setHeard] = useState<ById<Action>>({});
  const [acknowledged, setAcknowledged] = useState<ById<string[]>>({});
  const [unticked, setUnticked] = useState<ById<boolean>>({});
  const [errors, setErrors] = useState<ById<string>>({});
  const [search, setSearch] = useState("");
  const [finished, setFinished] = useState(false);
  const hear = (action: Action) => setHeard((before) => ({ ...before, [action.action_id]: action }));

  const actions = given.map((action) => heard[action.action_id] ?? action);
  const ticked = actions.filter(({ action_id }) => !unticked[action_id]);
  const toConfirm = ticked.filter((action) => action.status === "pending" && rightsTo(action).mayConfirm);
  const ready = toConfirm.every(({ action_id, warnings }) =>
    allAcknowledged(warnings, acknowledged[action_id] ?? []),
  );

  const { submit, busy } = useSubmit(async () => {
    // What is confirmed, and what becomes of it, is all in view.
    setSearch("");
    for (const { action_id } of toConfirm) {
      await decide("/api/confirm", { action_id, acknowledge: acknowledged[action_id] }).then(hear, (error) =>
        setErrors((before) => ({ ...before, [action_id]: explainConfirm(toApiError(error)) })),
      );
    }
    setFinished(true);
  });
  const begun = busy || finished;
  const over = finished || (!busy && actions.every(({ status }) => status !== "pending"));
  const counted = begun
    ? ticked.filter((action) => !isUnspent(action) && !(finished && action.status === "pending"))
    : toConfirm;

  function toTableRow(action: Action): TableRow {
    const { action_id: id, status, warnings } = action;
    const waits = status === "pending";
    const open = waits && !begun;
    const error = errors[id];
    return {
      key: id,
      number: actions.indexOf(action) + 1,
      title: action.summary,
      amount: action.amount,
      unsent: Boolean(unticked[id]) || (isUnspent(action) && action.direction !== "none"),
      badge: (!open || action.approvals.needed > 1) && <StatusBadge action={action} />,
      tick:
        open && actions.length > 1
          ? { checked: !unticked[id], onChange: (on) => setUnticked({ ...unticked, [id]: !on }) }
          : undefined,
      details: (
        <div className="flex flex-col gap-2 pt-1.5">
          {waits ? <CardDetails action={action} brief /> : <p>{headline(action)}</p>}
          {open && !unticked[id] && (
            <Warnings
              warnings={warnings}
              acknowledged={acknowledged[id] ?? []}
              onChange={(codes) => setAcknowledged({ ...acknowledged, [id]: codes })}
            />
          )}
          {error && waits && <Notice tone="bad">{error}</Notice>}
        </div>
      ),
    };
  }

  let standing = ready ? "" : "Check each warning to confirm.";
  if (begun || over) standing = howTheyStand(ticked.length > 0 ? ticked : actions);

  return (
    <Dialog
      title={`Review ${countOf(actions.length, "card")}`}
      onClose={onClose}
      footer={
        <>
          <p
            role="status"
            aria-busy={busy}
            className="mr-auto text-muted text-sm max-sm:w-full max-sm:empty:hidden"
          >
            {standing}
          </p>
          <Button
            variant="primary"
            disabled={!begun && !over && (!ready || toConfirm.length === 0)}
            busy={busy}
            onClick={over ? onClose : () => submit()}
          >
            {over ? "Done" : busy ? "Confirming" : `Confirm ${toConfirm.length}`}
          </Button>
        </>
      }
    >
      {given.map((action) => (
        <Follow key={action.action_id} given={action} onChange={hear} />
      ))}
      <div className="flex flex-col gap-4">
        <DirectionTotals actions={counted} className="rounded-xl border bg-subtle p-4" />
        {actions.length > FEW_ROWS && (
          <div className="flex">
            <RowSearch value={search} onChange={setSearch} />
          </div>
        )}
        <div className="@container rounded-lg border">
          <RowTable label="Cards" rows={actions.filter(matchesSearch(search)).map(toTableRow)} />
        </div>
      </div>
    </Dialog>
  );
}

/** Keeps one card current, also while a search hides it. */
function Follow({ given, onChange }: { given: Action; onChange(action: Action): void }) {
  const action = useAction(given);
  const tell = useEffectEvent(onChange);
  useEffect(() => tell(action), [action]);
  return null;
}
