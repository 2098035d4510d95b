import { CheckCheck } from "lucide-react";
import { useState } from "react";
import type { Action } from "@/lib/shared/action";
import { useSession } from "../data/session";
import { Button } from "../ui/button";
import { Panel } from "../ui/panel";
import { Empty, Loaded, LoadingPanel } from "../ui/states";
import { ActionRows } from "./action-rows";
import { ApprovalCard } from "./approval-card";
import { useQueueKeys } from "./queue-keys";
import { Review } from "./review";
import { Tally } from "./tally";
import { useActions } from "./use-actions";

const RECENT_COUNT = 5;

/**
 * Every card that has waited since the page opened. A decided one stays as its receipt and a new one
 * joins at the end, so that no other Confirm slides under a thumb that is about to press.
 */
function useSteadyOrder(open: Action[] = []): Action[] {
  const [shown, setShown] = useState<Action[]>([]);
  const arrived = open.filter(({ action_id }) => !shown.some((each) => each.action_id === action_id));
  if (arrived.length > 0) setShown([...shown, ...arrived.toReversed()]);
  return shown;
}

export function Waiting() {
  const { can } = useSession();
  const open = useActions("pending,unknown");
  const shown = useSteadyOrder(open.data);
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const [reviewing, setReviewing] = useState<Action[]>();
  useQueueKeys();

  const pending = open.data?.filter(({ status }) => status === "pending").toReversed() ?? [];
  const chosen = pending.filter(({ action_id }) => chosenIds.includes(action_id));
  const mayChoose = can("approver") && shown.length > 1;

  function chooser({ action_id, summary }: Action) {
    if (!mayChoose || !pending.some((each) => each.action_id === action_id)) return undefined;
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
                <ApprovalCard key={action.action_id} action={action} lead={chooser(action)} listed />
              ))}
              {open.more && (
                <Button busy={open.loadingMore} onClick={open.more}>
                  Show more
                </Button>
              )}
            </div>
            <Tally
              pending={pending}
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
