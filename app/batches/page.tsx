"use client";

import { ListChecks } from "lucide-react";
import { ActionRows } from "@/components/approvals/action-rows";
import { NewBatch } from "@/components/batches/new-batch";
import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded } from "@/components/ui/states";
import type { ActionsReply } from "@/lib/http/replies";

export default function BatchesPage() {
  const { can } = useSession();
  const recent = useApi<ActionsReply>("/api/actions?only=batches&limit=20", {
    on: (event) => event.action_id !== undefined,
  });
  return (
    <Page
      title="Batches"
      description="Pay, invoice, refund or add tracking for a whole list, under one card."
      narrow
    >
      {can("agent") && <NewBatch />}
      <Panel title="Recent batches" flush>
        <Loaded resource={recent}>
          {({ actions }) =>
            actions.length > 0 ? (
              <ActionRows actions={actions} />
            ) : (
              <Empty icon={ListChecks} title="There are none yet">
                Each batch stays here, with what became of every row.
              </Empty>
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}
