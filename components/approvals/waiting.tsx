import { CheckCheck } from "lucide-react";
import { useState } from "react";
import type { ActionsReply } from "@/lib/http/replies";
import type { Action } from "@/lib/shared/action";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Panel } from "../ui/panel";
import { Empty, Loaded, LoadingPanel } from "../ui/states";
import { ActionRows } from "./action-rows";
import { ApprovalCard } from "./approval-card";
import { useQueueKeys } from "./queue-keys";
import { Review } from "./review";
import { Tally } from "./tally";
import { useActions } from "./use-actions";
import { useRights } from "./use-rights";

const RECENT_COUNT = 5;
const AT_A_TIME = 50;
const MOST_SHOWN = 200;

/**
 * Every card that has waited since the page opened, the first to expire first. A decided one stays as its receipt and a new one
 * joins at the end, so that no other Confirm slides under a thumb that is about to press.
 */
function useSteadyOrder(open: Action[] = []): Action[] {
  const [shown, setShown] = useState<Action[]>([]);
  const arrived = open.filter(({ action_id }) => !shown.some((each) => each.action_id === action_id));
  if (arrived.length > 0) setShown([...shown, ...arrived]);
  return shown;
}

export function Waiting() {
  const [limit, setLimit] = useState(AT_A_TIME);
  const reply = useApi<ActionsReply>(
    withQuery("/api/actions", { status: "executing,pending,unknown", order: "expiry", limit }),
    {
      on: ({ action_id, event }) => action_id !== undefined || event.startsWith("key."),
    },
  );
  // The cards stay where they are while more of them load.
  const [last, setLast] = useState(reply.data);
  if (reply.data && reply.data !== last) setLast(reply.data);
  // A batch that is running can still be stopped.
  const open = {
    ...reply,
    data: last?.actions.filter(({ status, batch }) => batch || status !== "executing"),
  };
  const hidden = last
    ? last.counts.pending +
      last.counts.unknown -
      last.actions.filter(({ status }) => status !== "executing").length
    : 0;
  const [successors, setSuccessors] = useState<string[]>([]);
  const shown = useSteadyOrder(open.data).filter(({ action_id }) => !successors.includes(action_id));
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const [reviewing, setReviewing] = useState<Action[]>();
  useQueueKeys();

  const pending = open.data?.filter(({ status }) => status === "pending") ?? [];
  const rightsTo = useRights(pending);
  // A batch is confirmed on its own card, where its rows are.
  const reviewable = pending.filter((action) => !action.batch && rightsTo(action).mayConfirm);
  const chosen = reviewable.filter(({ action_id }) => chosenIds.includes(action_id));
  const mayChoose = shown.length > 1;

  function chooser({ action_id, summary }: Action) {
    if (!mayChoose || !reviewable.some((each) => each.action_id === action_id)) return undefined;
    const others = chosenIds.filter((id) => id !== action_id);
    return (
      <label className="-m-3 flex shrink-0 cursor-pointer p-3">
        <input
          type="checkbox"
          data-choose
          aria-label={`Select: ${summary}`}
          className="size-4 max-sm:size-5"
          checked={chosenIds.includes(action_id)}
          onChange={({ target }) => setChosenIds(target.checked ? [...others, action_id] : others)}
        />
      </label>
    );
  }

  return (
    <Loaded resource={open} skeleton={<LoadingPanel />}>
      {() =>
        shown.length === 0 ? (
          <NothingWaits />
        ) : (
          <div className="flex flex-col gap-5 xl:flex-row xl:items-start">
            <div className="flex min-w-0 grow flex-col gap-4">
              {shown.map((action) => (
                <ApprovalCard
                  key={action.action_id}
                  action={action}
                  lead={chooser}
                  onSuccessor={(id) => setSuccessors((before) => [...before, id])}
                />
              ))}
              {hidden > 0 && (
                <p className="flex flex-wrap items-center justify-center gap-3 text-muted text-sm">
                  {hidden} more will follow, as these are decided.
                  {limit < MOST_SHOWN && (
                    <Button busy={!reply.data} onClick={() => setLimit(limit + AT_A_TIME)}>
                      Show more
                    </Button>
                  )}
                </p>
              )}
            </div>
            <Tally
              pending={pending}
              reviewable={reviewable}
              hidden={hidden}
              chosen={chosen}
              onClear={() => setChosenIds([])}
              onReview={setReviewing}
            />
            {reviewing && <Review actions={reviewing} onClose={() => setReviewing(undefined)} />}
          </div>
        )
      }
    </Loaded>
  );
}

function NothingWaits() {
  const { data: recent = [] } = useActions("", RECENT_COUNT);
  return (
    <>
      <Panel flush>
        <Empty icon={CheckCheck} title="Nothing is waiting">
          A new request appears here by itself, and the tab's title counts it.
        </Empty>
      </Panel>
      {recent.length > 0 && (
        <Panel flush title="Recent">
          <ActionRows actions={recent} />
        </Panel>
      )}
    </>
  );
}
