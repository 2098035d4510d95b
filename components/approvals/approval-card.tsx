import { CornerDownRight } from "lucide-react";
import Link from "next/link";
import { lazy, type ReactNode, Suspense, useEffect, useId, useRef, useState } from "react";
import type { Action } from "@/lib/shared/action";
import { cx } from "../ui/cx";
import { Totals } from "../ui/money";
import { Notice } from "../ui/notice";
import { Loading } from "../ui/states";
import { Ago } from "../ui/time";
import { CardDetails } from "./card-details";
import { cardDrawn } from "./card-focus";
import { Countdown } from "./countdown";
import { Decision } from "./decision";
import { amountsOf, DIRECTIONS } from "./direction";
import { Receipt } from "./receipt";
import { isUnspent, StatusBadge } from "./status";
import { useAction, useSuccessor, wasReplaced } from "./use-action";
import { useRights } from "./use-rights";

// Most cards have no rows.
const BatchRows = lazy(() => import("./batch-rows"));
const CardVendors = lazy(() => import("../batches/card-vendors"));

type Props = {
  action: Action;
  /** Leads a card's first row, as the queue's checkbox does. */
  lead?(action: Action): ReactNode;
  /** For a list, which must not also show the cards that are drawn here in this one's wake. */
  onSuccessor?(id: string): void;
};

/** What an approver decides on, and afterwards the receipt. All of it comes from the server's action. */
export function ApprovalCard({ action: given, lead, onSuccessor }: Props) {
  const action = useAction(given);
  const successor = useSuccessor(action, onSuccessor);
  return (
    <div className="flex min-w-0 flex-col gap-3">
      {successor && wasReplaced(action) ? (
        <Notice icon={CornerDownRight}>
          {action.status === "expired"
            ? "An expired card led to this one"
            : "This card took the place of another"}
          : {action.summary}.
        </Notice>
      ) : (
        <Card key={action.action_id} action={action} lead={lead?.(action)} successor={successor} />
      )}
      {successor && (
        <ApprovalCard key={successor.action_id} action={successor} lead={lead} onSuccessor={onSuccessor} />
      )}
    </div>
  );
}

function Card({ action, lead, successor }: { action: Action; lead?: ReactNode; successor?: Action }) {
  const { mayCancel } = useRights([])(action);
  const [unticked, setUnticked] = useState<number[]>([]);
  const card = useRef<HTMLElement>(null);
  const titleId = useId();
  const { status, batch, part_of } = action;
  const amounts = amountsOf(action);
  const direction = DIRECTIONS[action.direction];
  // Where no money would have moved, the amount is an invoice's or a hold's, and that still stands.
  const unspent = isUnspent(action) && action.direction !== "none";
  const mayUntick = status === "pending" && mayCancel && batch && batch.count > 1;
  // The button that was pressed is about to go, and the focus would go with it.
  const keepFocus = () => card.current?.focus({ preventScroll: true });
  useEffect(() => cardDrawn(action.action_id), [action.action_id]);

  return (
    <article
      ref={card}
      tabIndex={-1}
      aria-labelledby={titleId}
      data-action={action.action_id}
      className={cx(
        "@container scroll-mt-32 overflow-clip rounded-xl border bg-raised",
        status === "pending" ? "border-line-strong shadow-float" : "shadow-card",
      )}
    >
      <div className="flex flex-col gap-3 p-4 @lg:px-5">
        <div className="flex items-center gap-2.5 text-faint text-sm">
          {lead}
          <StatusBadge action={action} />
          <span className="flex min-w-0 items-center gap-1">
            <direction.icon className="size-3.5 shrink-0" />
            <span className="truncate">{direction.label}</span>
          </span>
          <Link
            href={`/approvals/${action.action_id}`}
            prefetch={false}
            title="Open this action's page"
            // In a chat, a screen reader would otherwise read out every second.
            aria-live="off"
            className="ml-auto shrink-0 rounded-xs hover:text-ink hover:underline"
          >
            {status === "pending" ? (
              <Countdown action={action} />
            ) : (
              <Ago at={action.decided_at ?? action.created_at} />
            )}
          </Link>
        </div>
        <div className="flex flex-col-reverse gap-x-6 gap-y-0.5 @lg:flex-row @lg:items-baseline @lg:justify-between">
          <h2 id={titleId} className="min-w-0 font-medium text-lg">
            {action.summary}
          </h2>
          {amounts.length > 0 && (
            <Totals
              amounts={amounts}
              className={cx(
                "font-semibold text-2xl tracking-tight @lg:text-right",
                unspent && "text-faint line-through decoration-1",
              )}
            />
          )}
        </div>
        <CardDetails action={action}>
          {batch && (
            <Suspense fallback={<Loading />}>
              <BatchRows
                action={action}
                batch={batch}
                unticked={unticked}
                onUntick={mayUntick ? setUnticked : undefined}
              />
            </Suspense>
          )}
        </CardDetails>
        {status === "pending" && batch && batch.left_out > 0 && (
          <Suspense>
            <CardVendors action={action} unticked={unticked} />
          </Suspense>
        )}
      </div>
      {status === "pending" && !part_of && (
        <Decision
          action={action}
          unticked={unticked}
          onTickAll={() => setUnticked([])}
          onDecide={keepFocus}
        />
      )}
      <div role="status" aria-busy={batch && status === "executing"}>
        {status !== "pending" && <Receipt action={action} onDecide={keepFocus} successor={successor} />}
      </div>
    </article>
  );
}
