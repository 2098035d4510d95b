import type { Action } from "@/lib/shared/action";
import { useSession } from "../data/session";
import { usePolicy } from "../data/use-policy";

/** `why` says what a card waits for, to one who cannot confirm it. */
type Rights = { mayCancel: boolean; mayConfirm: boolean; why?: string };

/** What this key may do with each of these cards. The server has the last word: this only spares a refusal. */
export function useRights(actions: Action[]): (action: Action) => Rights {
  const { can, caller } = useSession();
  // A revoked key's name may since have gone to another.
  const isOwn = ({ requested_by, requester_revoked }: Action) =>
    requested_by === caller.name && !requester_revoked;
  const policy = usePolicy(can("approver") && actions.some(isOwn)).data?.policy;

  function whyNot(action: Action): string | undefined {
    const { needed, given } = action.approvals;
    if (given.includes(caller.name))
      return "You have approved this. Nothing is sent until a second approver confirms.";
    if (action.asker_may_confirm && isOwn(action)) return undefined;
    if (!can("approver")) {
      const who =
        needed < 2
          ? "an approver confirms"
          : given.length > 0
            ? "a second approver confirms"
            : "two approvers confirm";
      return `Nothing is sent until ${who}.`;
    }
    const barred = isOwn(action) && policy?.approvals?.forbid_self_approval;
    return barred
      ? `You asked for this, so ${needed - given.length > 1 ? "two others" : "someone else"} must confirm it.`
      : undefined;
  }

  return (action) => {
    const why = whyNot(action);
    return { mayCancel: can("approver") || (can("agent") && isOwn(action)), mayConfirm: !why, why };
  };
}
