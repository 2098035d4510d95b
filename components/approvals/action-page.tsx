"use client";

import { ArrowLeft, MessageSquare, SearchX } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import type { AuditPage } from "@/lib/audit/search";
import type { Action } from "@/lib/shared/action";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { buttonClass } from "../ui/button";
import { Copyable } from "../ui/copy";
import { Page } from "../ui/page";
import { Panel } from "../ui/panel";
import { Empty, Loaded, LoadingPanel } from "../ui/states";
import { Time } from "../ui/time";
import { ApprovalCard } from "./approval-card";
import { useActionById, useSuccessor, wasReplaced } from "./use-action";

// A batch has some for each row.
const ENTRIES_SHOWN = 8;

const LINK = buttonClass({ size: "sm" });

/** Where an approval link leads. Opening it decides nothing. */
export function ActionPage() {
  const { id } = useParams<{ id: string }>();
  const { caller } = useSession();
  const resource = useActionById(id);
  const action = resource.data?.action;
  // A conversation opens only for the one who had it.
  const conversation = action?.requested_by === caller.name && action.conversation_id;

  return (
    <Page
      narrow
      title={action?.status === "succeeded" ? "Receipt" : "Approval"}
      actions={
        <>
          {conversation && (
            <Link href={`/chat/${conversation}`} prefetch={false} className={LINK}>
              <MessageSquare className="size-4" />
              Open the chat
            </Link>
          )}
          <Link href="/approvals" prefetch={false} className={LINK}>
            <ArrowLeft className="size-4" />
            All approvals
          </Link>
        </>
      }
    >
      {resource.error?.status === 404 ? (
        <Empty icon={SearchX} title="There is no such action">
          The link may be cut short, or belong to another account.
        </Empty>
      ) : (
        <Loaded resource={resource} skeleton={<LoadingPanel />}>
          {({ action }) => (
            <>
              <ApprovalCard key={action.action_id} action={action} />
              <Record action={action} />
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function Record({ action }: { action: Action }) {
  const successor = useSuccessor(action);
  const shown = wasReplaced(action) && successor ? successor : action;
  const { action_id } = shown.part_of ?? shown;
  const log = useApi<AuditPage>(withQuery("/api/audit", { action_id }), {
    on: (event) => event.action_id === action_id,
  });
  return (
    <Panel title="On the audit log" actions={<Copyable label="action id" value={action_id} />}>
      <Loaded resource={log}>
        {({ entries }) => (
          <ol className="text-sm">
            {entries
              .slice(0, ENTRIES_SHOWN)
              .toReversed()
              .map(({ seq, at, summary }) => (
                <li key={seq} className="relative ml-1 border-l pb-4 pl-5 last:border-transparent last:pb-0">
                  <span className="absolute top-0 -left-[4.5px] size-2 rounded-full bg-line-strong" />
                  <p className="relative -top-1.5">{summary}</p>
                  <p className="-mt-1.5 text-faint text-xs">
                    <Time at={at} /> · entry {seq}
                  </p>
                </li>
              ))}
            {entries.length > ENTRIES_SHOWN && (
              <li>
                <Link href={withQuery("/audit", { action: action_id })} prefetch={false} className="link">
                  All its entries
                </Link>
              </li>
            )}
          </ol>
        )}
      </Loaded>
    </Panel>
  );
}
