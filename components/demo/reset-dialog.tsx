import { RotateCcw } from "lucide-react";
import { MINUTE_MS } from "@/lib/time";
import { type Session, useNow } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { openShop } from "./entrance";

type Props = { visit: NonNullable<Session["visit"]>; onClose(): void };

export function ResetDialog({ visit: { expires_at }, onClose }: Props) {
  const minutesLeft = Math.ceil((Date.parse(expires_at) - useNow(MINUTE_MS)) / MINUTE_MS);
  const { submit, busy, error } = useSubmit(async () => {
    await openShop();
    location.assign("/");
  });
  const footer = (
    <>
      <Button data-autofocus onClick={onClose}>
        Keep it
      </Button>
      <Button variant="danger" icon={RotateCcw} busy={busy} onClick={() => submit()}>
        Reset the shop
      </Button>
    </>
  );
  return (
    <Dialog title="Reset your sample shop?" footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-3">
        <p>Your chats, cards, policy and audit log are deleted, and you start again with a fresh shop.</p>
        <p className="text-muted">If you keep this one, it closes by itself in {minutesLeft} min.</p>
        {error && <Notice tone="bad">{error.message}</Notice>}
      </div>
    </Dialog>
  );
}
