import { useSWRConfig } from "swr";
import type { Action, ActionStatus } from "@/lib/shared/action";
import { api } from "../data/api";
import { useApi } from "../data/use-api";

type Reply = { action: Action };

const ENDED = 4;

/** An action only ever moves on, so of two readings the further one is the newer. */
const PROGRESS: Record<ActionStatus, number> = {
  pending: 0,
  executing: 1,
  unknown: 2,
  submitted: 3,
  succeeded: ENDED,
  failed: ENDED,
  cancelled: ENDED,
  expired: ENDED,
};

const pathOf = (id: string) => `/api/actions/${encodeURIComponent(id)}`;

export function useActionById(id: string | null) {
  return useApi<Reply>(id && pathOf(id), { on: (event) => event.action_id === id });
}

/** `given` as it stands on the server now. */
export function useAction<Given extends Action | undefined>(given: Given): Given | Action {
  const id = given && PROGRESS[given.status] < ENDED ? given.action_id : null;
  const heard = useActionById(id).data?.action;
  const isNewer = given && heard?.action_id === id && PROGRESS[heard.status] >= PROGRESS[given.status];
  return isNewer ? heard : given;
}

/** Posts a decision. Every card of that action then shows how it stands, whether or not this succeeded. */
export function useDecide() {
  const { mutate } = useSWRConfig();
  return async (path: string, body: { action_id: string; [field: string]: unknown }): Promise<Action> => {
    try {
      const reply = await api<Reply>(path, { body });
      mutate(pathOf(reply.action.action_id), reply);
      return reply.action;
    } catch (error) {
      mutate(pathOf(body.action_id));
      throw error;
    }
  };
}
