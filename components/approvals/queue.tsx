"use client";

import { useSearchParams } from "next/navigation";
import { useWaitingCount } from "../data/use-waiting";
import { Page } from "../ui/page";
import { Tabs } from "../ui/tabs";
import { History } from "./history";
import { Waiting } from "./waiting";

export function Queue() {
  const view = useSearchParams().get("view") === "history" ? "history" : "waiting";
  const waiting = useWaitingCount();
  return (
    <Page
      title="Approvals"
      actions={
        <Tabs
          label="View"
          value={view}
          options={[
            { value: "waiting", label: "Waiting", count: waiting },
            { value: "history", label: "History" },
          ]}
          onChange={(next) =>
            history.replaceState(null, "", next === "history" ? "?view=history" : "/approvals")
          }
        />
      }
    >
      {view === "waiting" ? <Waiting /> : <History />}
    </Page>
  );
}
