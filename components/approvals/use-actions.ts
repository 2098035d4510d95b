import type { ActionsReply } from "@/lib/http/replies";
import type { Action } from "@/lib/shared/action";
import { withQuery } from "../data/api";
import { usePagedApi } from "../data/use-api";

/** The actions with one of the comma-separated statuses, or all of them, newest first. */
export function useActions(status: string, limit?: number) {
  const pages = usePagedApi<ActionsReply>(
    (previous) =>
      previous && !previous.next
        ? null
        : withQuery("/api/actions", { status, limit, before: previous?.next }),
    { on: (event) => event.action_id !== undefined },
  );
  const data: Action[] | undefined = pages.data?.flatMap((page) => page.actions);
  return { ...pages, data };
}
