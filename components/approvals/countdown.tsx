import type { Action } from "@/lib/shared/action";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { useNow } from "../data/session";
import { cx } from "../ui/cx";
import { formatRemaining } from "../ui/time";
import { useActionById } from "./use-action";

export function Countdown({ action }: { action: Action }) {
  const leftMs = Date.parse(action.expires_at) - useNow(SECOND_MS);
  // Only the server says that a card has expired, so at zero it is asked.
  useActionById(leftMs <= 0 ? action.action_id : null);
  return (
    <span className={cx("tabular-nums", leftMs < MINUTE_MS && "font-medium text-warn")}>
      <span className="@max-sm:sr-only">Expires in </span>
      {formatRemaining(Math.max(0, leftMs))}
      <span aria-hidden="true" className="@sm:hidden">
        {" "}
        left
      </span>
    </span>
  );
}
