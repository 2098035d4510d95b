import { useEffect, useEffectEvent, useState } from "react";
import { useSWRConfig } from "swr";
import type { LiveEvent } from "@/lib/http/replies";
import { type Action, type ActionStatus, failedRows } from "@/lib/shared/action";
import { api } from "../data/api";
import { type Resource, useApi } from "../data/use-api";
import { focusCard } from "./card-focus";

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

export const pathOf = (id: string) => `/api/actions/${encodeURIComponent(id)}`;

/** Another card can yet be drawn for it. */
const mayLeadOn = (action: Action) => action.status === "expired" || failedRows(action) > 0;

function changes({ event, action_id }: LiveEvent, action: Action): boolean {
  if (action_id === (action.part_of ?? action).action_id) return true;
  // A revoked key takes its approval with it.
  if (action.status === "pending") return event.startsWith("key.");
  return mayLeadOn(action) && (event === "action.proposed" || event === "action.repeated");
}

export function useActionById(id: string | null) {
  const resource: Resource<Reply> = useApi(id && pathOf(id), {
    on: (event) => (resource.data ? changes(event, resource.data.action) : event.action_id === id),
  });
  return resource;
}

/** `given` as it stands on the server now. */
export function useAction<Given extends Action | undefined>(given: Given): Given | Action {
  const id = given && (PROGRESS[given.status] < ENDED || mayLeadOn(given)) ? given.action_id : null;
  const heard = useActionById(id).data?.action;
  if (!given || !heard) return given;
  // A batch goes back from unknown to executing while one of its rows is sent again.
  const runs = heard.batch && heard.outcome && PROGRESS[given.status] < ENDED;
  return runs || PROGRESS[heard.status] >= PROGRESS[given.status] ? heard : given;
}

/** It never ran, and another card stands for it. A batch that ran keeps its place beside its second try. */
export const wasReplaced = ({ replaced_by, outcome }: Action) => replaced_by !== undefined && !outcome;

/** The card that `action` leads to in the end. `onFound` hears of each on the way. */
export function useSuccessor(
  { replaced_by: first }: Action,
  onFound?: (id: string) => void,
): Action | undefined {
  const [reached, setReached] = useState({ first, id: first });
  const id = reached.first === first ? reached.id : first;
  const found = useActionById(id ?? null).data?.action;
  const leadsOn = found && wasReplaced(found);
  if (leadsOn) setReached({ first, id: found.replaced_by });
  const tell = useEffectEvent((id: string) => onFound?.(id));
  useEffect(() => void (id && tell(id)), [id]);
  return leadsOn ? undefined : found;
}

/** Posts a decision. Every card of that action then shows how it stands, whether or not this succeeded. */
export function useDecide() {
  const { mutate } = useSWRConfig();
  return async (path: string, body: { action_id: string; [field: string]: unknown }): Promise<Action> => {
    const reply = await api<Reply>(path, { body }).catch((error) => {
      mutate(pathOf(body.action_id));
      throw error;
    });
    const id = reply.action.action_id;
    mutate(pathOf(id), reply);
    if (id !== body.action_id) {
      await mutate(pathOf(body.action_id));
      // It led to another card, where the keyboard and the eye must follow.
      focusCard(id);
    }
    return reply.action;
  };
}
