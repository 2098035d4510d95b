import Link from "next/link";
import type { Action } from "@/lib/shared/action";
import { Money } from "../ui/money";
import { Ago } from "../ui/time";
import { amountsOf, DirectionIcon } from "./direction";
import { StatusBadge } from "./status";

/** One row for each action, leading to its page. */
export function ActionRows({ actions }: { actions: Action[] }) {
  return (
    <ul className="@container divide-y">
      {actions.map((action) => (
        <li key={action.action_id}>
          <Link
            href={`/approvals/${action.action_id}`}
            prefetch={false}
            className="flex items-center gap-3 px-4 py-2.5 text-sm -outline-offset-2 hover:bg-subtle"
          >
            <span className="@max-md:hidden">
              <DirectionIcon direction={action.direction} />
            </span>
            <span className="min-w-0 grow">
              <span className="line-clamp-2 font-medium">{action.summary}</span>
              <span className="block truncate text-faint text-xs leading-5">
                <Ago at={action.created_at} /> · {action.requested_by}
                {action.batch && action.outcome && ` · ${action.outcome}`}
              </span>
            </span>
            <span className="flex shrink-0 flex-col-reverse items-end gap-x-4 gap-y-0.5 @xl:flex-row @xl:items-center">
              <StatusBadge action={action} />
              <span className="text-right font-medium @xl:min-w-20">
                {amountsOf(action).map((amount) => (
                  <Money key={amount.currency} amount={amount} className="block" />
                ))}
              </span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
