import { useEffect, useState } from "react";
import type { ToolCall } from "@/lib/shared/action";
import { CallOutcome } from "../approvals/call-outcome";
import { ApiError, callTool, toApiError } from "../data/api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loading } from "../ui/states";

type Request = {
  title: string;
  tool: string;
  args: object;
  /** From a `ToolForm`: an error is thrown for the form to show, and only a card or a refusal opens. */
  inForm?: boolean;
};

/** Resolves to whether there is now a card for it. */
export type Ask = (request: Request) => Promise<boolean>;

/**
 * A page's buttons go through the same gate as the chat. The page draws `dialog`, so that the card
 * outlives a button that its own Confirm takes away. `afterClose` is given the call whose card was closed.
 */
export function useGate(afterClose?: (call: ToolCall) => void) {
  const [asked, setAsked] = useState<{ request: Request; call?: ToolCall; error?: ApiError }>();

  // Back closes the drawer that this may lie over. The card still waits under Approvals.
  useEffect(() => {
    const close = () => setAsked(undefined);
    addEventListener("popstate", close);
    return () => removeEventListener("popstate", close);
  }, []);

  const ask: Ask = async ({ inForm, ...request }) => {
    if (inForm) {
      const call = await callTool(request.tool, request.args);
      if (call.error && !call.action && call.status === "error") throw new ApiError(422, call.error);
      setAsked({ request, call });
      return call.action !== undefined;
    }
    setAsked({ request });
    const answer = await callTool(request.tool, request.args).then(
      (call) => ({ call, error: undefined }),
      (error) => ({ call: undefined, error: toApiError(error) }),
    );
    setAsked((open) => (open?.request === request ? { request, ...answer } : open));
    return answer.call?.action !== undefined;
  };

  if (!asked) return { ask, dialog: null };
  const { request, call, error } = asked;
  const again = call?.repeated && call.status === "done" && (
    <Button onClick={() => ask({ ...request, args: { ...request.args, repeat: true } })}>
      Ask for another
    </Button>
  );
  function close() {
    setAsked(undefined);
    if (call) afterClose?.(call);
  }
  const dialog = (
    <Dialog title={request.title} footer={again} onClose={close}>
      {call && <CallOutcome call={call} />}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {!call && !error && <Loading />}
    </Dialog>
  );
  return { ask, dialog };
}
