import type { Action } from "@/lib/shared/action";
import { useSession } from "../data/session";
import { Button } from "../ui/button";
import { cx } from "../ui/cx";
import { DirectionTotals } from "./direction";
import { KeyHints } from "./queue-keys";

type Props = {
  pending: Action[];
  /** Those of `pending` that this key can confirm in a review. */
  reviewable: Action[];
  /** How many more there are than the page shows. */
  hidden: number;
  chosen: Action[];
  onClear(): void;
  onReview(actions: Action[]): void;
};

/** What the selected cards come to, or else all that wait: beside the queue, or on a phone under the thumb. */
export function Tally({ pending, reviewable, hidden, chosen, onClear, onReview }: Props) {
  const mayConfirm = useSession().can("approver");
  const choosing = chosen.length > 0;
  const counted = choosing ? chosen : pending;
  const offered = choosing || reviewable.length > 1;
  const isAll = reviewable.length === pending.length && hidden === 0;
  return (
    <div
      className={cx(
        "sticky flex shrink-0 flex-col gap-4 max-xl:bottom-(--bottom-bar) max-sm:-mx-4 max-sm:-mb-5 sm:max-xl:pb-2 xl:top-[calc(5rem+var(--tour-bar))] xl:w-72",
        !offered && "max-xl:hidden",
      )}
    >
      <div className="flex gap-2 rounded-xl border bg-raised max-xl:items-center max-xl:border-line-strong max-xl:p-2 max-xl:pl-4 max-xl:shadow-float max-sm:rounded-none max-sm:border-x-0 max-sm:border-b-0 max-sm:pr-4 xl:flex-col xl:gap-4 xl:p-4 xl:shadow-card">
        <p className="grow font-medium">
          {counted.length || "Nothing"} {choosing ? "selected" : hidden > 0 ? "shown" : "waiting"}
        </p>
        <DirectionTotals actions={counted} className="max-xl:hidden" />
        {offered && (
          <div className="flex gap-2 xl:*:flex-1">
            {choosing && <Button onClick={onClear}>Clear</Button>}
            <Button
              data-review
              variant={choosing ? "primary" : "secondary"}
              onClick={() => onReview(choosing ? chosen : reviewable)}
            >
              {choosing ? "Review" : isAll ? "Review all" : `Review ${reviewable.length}`}
            </Button>
          </div>
        )}
      </div>
      {mayConfirm && <KeyHints />}
    </div>
  );
}
