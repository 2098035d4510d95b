import type { ActionsReply } from "@/lib/http/replies";
import { useApi } from "./use-api";

/** How many actions need a person: those to confirm, and those whose outcome is unknown. */
export function useWaitingCount(): number {
  const { data } = useApi<ActionsReply>("/api/actions?status=pending&limit=1", {
    on: (event) => event.action_id !== undefined,
  });
  return data ? data.counts.pending + data.counts.unknown : 0;
}
