"use client";

import { CalendarClock, Plus } from "lucide-react";
import { useState } from "react";
import { useToday } from "@/components/books/periods";
import { useGate } from "@/components/books/use-gate";
import { withQuery } from "@/components/data/api";
import { useSession } from "@/components/data/session";
import { usePagedApi } from "@/components/data/use-api";
import { JumpButton } from "@/components/demo/jump-button";
import { useDrawer } from "@/components/filters/use-query";
import { NewSchedule } from "@/components/schedules/new-schedule";
import { OccurrenceList } from "@/components/schedules/occurrence-list";
import { ScheduleDrawer } from "@/components/schedules/schedule-drawer";
import { ScheduleTable } from "@/components/schedules/schedule-table";
import { UpcomingPanel } from "@/components/schedules/upcoming";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import type { ScheduleOverview } from "@/lib/shared/schedule";

export default function SchedulesPage() {
  const resource = usePagedApi<ScheduleOverview>((last) =>
    last && !last.next ? null : withQuery("/api/schedules", { page: last?.next }),
  );
  const drawer = useDrawer("schedule");
  const [adding, setAdding] = useState(false);
  const { ask, dialog } = useGate();
  const { can, demo, time_zone } = useSession();
  const today = useToday();

  return (
    <Page
      title="Schedules"
      description={`PayPilot sends these at 09:00 (${time_zone}), as long as its server is running.`}
      actions={
        <>
          {demo && can("owner") && <JumpButton />}
          {can("agent") && (
            <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
              New schedule
            </Button>
          )}
        </>
      }
    >
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {([overview, ...later]) =>
          overview?.count ? (
            <>
              {overview.open.length > 0 && (
                <Panel flush title="Not sent" description="Each stays here until someone sends or skips it.">
                  <OccurrenceList label="Not sent" rows={overview.open} ask={ask} />
                </Panel>
              )}
              <Panel
                flush
                title={`${overview.count.toLocaleString("en-US")} ${overview.count === 1 ? "schedule" : "schedules"}`}
              >
                <ScheduleTable
                  rows={[overview, ...later].flatMap(({ schedules }) => schedules)}
                  onOpen={({ schedule_id }) => drawer.open(schedule_id)}
                />
                {resource.more && (
                  <div className="border-t p-2 text-center">
                    <Button size="sm" variant="ghost" busy={resource.loadingMore} onClick={resource.more}>
                      Show more schedules
                    </Button>
                  </div>
                )}
              </Panel>
              <UpcomingPanel overview={overview} ask={ask} />
            </>
          ) : (
            <Panel flush>
              <Empty icon={CalendarClock} title="Nothing is scheduled">
                Invoice or pay someone every month or on a later day, or have late invoices chased.
              </Empty>
            </Panel>
          )
        }
      </Loaded>
      {adding && <NewSchedule today={today} ask={ask} onClose={() => setAdding(false)} />}
      {drawer.id && <ScheduleDrawer key={drawer.id} id={drawer.id} ask={ask} onClose={drawer.close} />}
      {dialog}
    </Page>
  );
}
