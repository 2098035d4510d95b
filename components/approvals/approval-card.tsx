import Link from "next/link";
import { type ReactNode, useId, useRef, useState } from "react";
import type { Action } from "@/lib/shared/action";
import { cx } from "../ui/cx";
import { Money } from "../ui/money";
import { Ago } from "../ui/time";
import { CardDetails } from "./card-details";
import { Countdown } from "./countdown";
import { Decision } from "./decision";
import { DIRECTIONS } from "./direction";
import { Receipt } from "./receipt";
import { StatusBadge } from "./status";
import { useAction } from "./use-action";

type Props = {
  action: Action;
  /** Leads the card's first row, as the queue's checkbox does. */
  lead?: ReactNode;
  /** For a list in which the card that "Ask again" makes appears by itself. */
  listed?: boolean;
};

/** What an approver decides on, and afterwards the receipt. All of it comes from the server's action. */
export function ApprovalCard({ action, lead, listed }: Props) {
  const [successor, setSuccessor] = useState<Action>();
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Card
        key={action.action_id}
        given={action}
        lead={lead}
        onAskedAgain={successor ? undefined : setSuccessor}
      />
      {successor && !listed && <ApprovalCard action={successor} />}
    </div>
  );
}

type CardProps = { given: Action; lead?: ReactNode; onAskedAgain?(successor: Action): void };

function Card({ given, lead, onAskedAgain }: CardProps) {
  const action = useAction(given);
  const card = useRef<HTMLElement>(null);
  const titleId = useId();
  const { status, amount } = action;
  const direction = DIRECTIONS[action.direction];
  const unspent = status === "cancelled" || status === "expired" || status === "failed";
  // The button that was pressed is about to go, and the focus would go with it.
  const keepFocus = () => card.current?.focus({ preventScroll: true });

  return (
    <article
      ref={card}
      tabIndex={-1}
      aria-labelledby={titleId}
      data-action={action.action_id}
      className={cx(
        "@container overflow-clip rounded-xl border bg-raised",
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
          {amount && (
            <Money
              amount={amount}
              className={cx(
                "font-semibold text-2xl tracking-tight",
                unspent && "text-faint line-through decoration-1",
              )}
            />
          )}
        </div>
        <CardDetails action={action} />
      </div>
      {status === "pending" && <Decision action={action} onDecide={keepFocus} />}
      <div role="status">
        {status !== "pending" && <Receipt action={action} onDecide={keepFocus} onAskedAgain={onAskedAgain} />}
      </div>
    </article>
  );
}
