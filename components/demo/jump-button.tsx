import { FastForward } from "lucide-react";
import { api } from "../data/api";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";

/** Lets a month of the demo pass, so that a visitor sees the schedules run. */
export function JumpButton() {
  const { refresh } = useSession();
  // The session says what time it is in the shop.
  const jump = useSubmit(() => api("/api/demo/jump", { method: "POST" }).finally(refresh));
  return (
    <>
      <Button icon={FastForward} busy={jump.busy} onClick={() => jump.submit()}>
        Jump a month ahead
      </Button>
      {jump.error && (
        <Dialog title="Jump a month ahead" onClose={jump.dismiss}>
          <Notice tone="bad">{jump.error.message}</Notice>
        </Dialog>
      )}
    </>
  );
}
