import { MINUTE_MS } from "@/lib/shared/time";
import { leaveAfter } from "../data/leave";
import { type Session, useNow } from "../data/session";
import { SureDialog } from "../ui/asking-dialogs";
import { openShop } from "./entrance";

type Props = { visit: NonNullable<Session["visit"]>; onClose(): void };

export default function ResetDialog({ visit: { expires_at }, onClose }: Props) {
  const minutesLeft = Math.ceil((Date.parse(expires_at) - useNow(MINUTE_MS)) / MINUTE_MS);
  const reset = () => leaveAfter(openShop);
  return (
    <SureDialog title="Reset your sample shop?" verb="Reset the shop" work={reset} onClose={onClose}>
      <p>Your chats, cards, policy and audit log are deleted, and you start again with a fresh shop.</p>
      <p className="text-muted">If you keep this one, it closes by itself in {minutesLeft} min.</p>
    </SureDialog>
  );
}
