"use client";

import { CircleCheck, Lock } from "lucide-react";
import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { RestoreReview } from "@/components/restore/restore-review";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Review } from "@/lib/features/restore/review";

export default function RestorePage() {
  const { can, paused, refresh } = useSession();
  const resource = useApi<{ review: Review | null }>(paused && can("owner") ? "/api/restore" : null, {
    on: ({ event }) => event.startsWith("restore"),
  });
  const since = resource.data?.review?.backup_at;
  const description = since && (
    <>
      Sending is paused, because PayPilot may lack a record of what it did after <Time at={since} />.
    </>
  );
  return (
    <Page title="Since the backup" description={description} narrow>
      {paused && can("owner") ? (
        <Loaded resource={resource} skeleton={<LoadingPanel />}>
          {({ review }) => review && <RestoreReview review={review} onResumed={refresh} />}
        </Loaded>
      ) : (
        <Panel flush>
          {paused ? (
            <Empty icon={Lock} title="Sending is paused after a restore">
              Only the owner can review what PayPal did since, and resume it.
            </Empty>
          ) : (
            <Empty icon={CircleCheck} title="Sending is on">
              No restore waits for a review.
            </Empty>
          )}
        </Panel>
      )}
    </Page>
  );
}
