import { RotateCw, Square } from "lucide-react";
import { type Action, type BatchSummary, canRetry, failedRows } from "@/lib/shared/action";
import { Bar } from "../books/bars";
import { countOf } from "../books/words";
import { useSession } from "../data/session";
import { Totals } from "../ui/money";
import { NextStep } from "./next-step";
import { pathOf } from "./use-action";
import { useRights } from "./use-rights";

type Props = { action: Action; batch: BatchSummary; tried?: Action; onDecide(): void };

/** Under a batch that was released: how far it has got, what it fell short by, Stop, and a second try. */
export function BatchProgress({ action, batch, tried, onDecide }: Props) {
  const { can } = useSession();
  const { mayCancel } = useRights([])(action);
  const { queued = 0, executing = 0 } = batch.progress;
  const dealtWith = batch.count - queued - executing;
  const failed = failedRows(action);
  const triedIsKnown = tried !== undefined || !action.replaced_by;
  return (
    <>
      {action.status === "executing" && (
        <div
          role="progressbar"
          aria-label="Rows dealt with"
          aria-valuemax={batch.count}
          aria-valuenow={dealtWith}
        >
          <Bar share={dealtWith / batch.count} />
          <p className="mt-1.5 text-muted text-sm">It goes on if you leave this page.</p>
        </div>
      )}
      {failed > 0 && action.direction !== "none" && batch.shortfall?.length !== 0 && (
        <p className="text-sm">
          <Totals amounts={batch.shortfall ?? []} className="font-medium" />, in {countOf(failed, "row")}, was
          not {batch.done} by this batch.
        </p>
      )}
      {action.unsettled && <p className="text-muted text-sm">{action.unsettled.look_for}</p>}
      {queued > 0 && mayCancel && (
        <NextStep action={action} path="/api/cancel" icon={Square} onDecide={onDecide}>
          Stop
        </NextStep>
      )}
      {triedIsKnown && canRetry(action, tried) && can("agent") && (
        <NextStep
          action={action}
          path={`${pathOf(action.action_id)}/retry`}
          icon={RotateCw}
          onDecide={onDecide}
        >
          {batch.progress.failed ? "Try the failed ones again" : "Ask again for the rest"}
        </NextStep>
      )}
    </>
  );
}
