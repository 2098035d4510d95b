"use client";

import { ScrollText, ShieldCheck, X } from "lucide-react";
import { useState } from "react";
import { EntryDrawer } from "@/components/audit/entry-drawer";
import { EntryTable } from "@/components/audit/entry-table";
import { VerdictNotice } from "@/components/audit/verdict-notice";
import { useDownload } from "@/components/books/use-download";
import { api, withQuery } from "@/components/data/api";
import { usePagedApi } from "@/components/data/use-api";
import { useSubmit } from "@/components/data/use-submit";
import { FilterInput } from "@/components/filters/filter-input";
import { NoMatch } from "@/components/filters/no-match";
import { useDrawer, useQuery } from "@/components/filters/use-query";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { AuditEntry } from "@/lib/audit/read";
import type { AuditPage as EntryPage } from "@/lib/audit/search";
import type { Verdict } from "@/lib/audit/verify";

const SUBJECTS = [
  { value: "", label: "All" },
  { value: "action", label: "Actions" },
  { value: "action.refused", label: "Refusals" },
  { value: "policy", label: "Policy" },
  { value: "key", label: "Keys" },
];

export default function AuditPage() {
  const [{ q, event = "", action }, change] = useQuery<"q" | "event" | "action" | "entry">();
  const resource = usePagedApi<EntryPage>(
    (previous) =>
      previous?.next === null
        ? null
        : withQuery("/api/audit", { text: q, event, action_id: action, before: previous?.next }),
    { on: (live) => live.event !== "books" },
  );
  const entries = resource.data?.flatMap((page) => page.entries) ?? [];
  const drawer = useDrawer("entry");
  // Kept, since newer entries can push it off the list while it is open.
  const [picked, setPicked] = useState<AuditEntry>();
  const open = [...entries, picked].find((entry) => entry && `${entry.seq}` === drawer.id);
  function pick(entry: AuditEntry) {
    setPicked(entry);
    drawer.open(`${entry.seq}`);
  }
  const [verdict, setVerdict] = useState<Verdict>();
  const verify = useSubmit(async () => {
    setVerdict(undefined);
    setVerdict(await api<Verdict>("/api/audit/verify"));
  });
  const download = useDownload("/api/audit/export");
  const failed = [verify, download].find(({ error }) => error);
  const filterTo = (actionId: string) => change({ q: "", event: "", action: actionId, entry: "" });

  return (
    <Page
      title="Audit"
      description="Every request, refusal, decision and outcome, on a chain where an edit shows."
      actions={
        <>
          <Button {...download.button}>Export</Button>
          <Button variant="primary" icon={ShieldCheck} busy={verify.busy} onClick={() => verify.submit()}>
            Verify
          </Button>
        </>
      }
    >
      {failed && (
        <Notice tone="bad" onDismiss={failed.dismiss}>
          {failed.error?.message}
        </Notice>
      )}
      <div role="status" className="empty:-mt-5">
        {verdict && (
          <VerdictNotice
            verdict={verdict}
            onShow={(seq) => change({ q: `entry ${seq}`, event: "", action: "" })}
            onDismiss={() => setVerdict(undefined)}
          />
        )}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Tabs
          label="Subject"
          options={SUBJECTS}
          value={event}
          onChange={(value) => change({ event: value })}
        />
        {action && (
          <Button icon={X} className="mr-auto" onClick={() => change({ action: "" })}>
            One action only
          </Button>
        )}
        <FilterInput
          type="search"
          label="Search the log"
          hideLabel
          placeholder="Search by name, amount, deal or id"
          maxLength={200}
          className="w-full sm:w-80"
          value={q}
          onChange={(value) => change({ q: value })}
        />
      </div>
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {() => {
          const filtered = Boolean(q || event || action);
          return (
            <Panel flush>
              {entries.length > 0 && <EntryTable rows={entries} onOpen={pick} />}
              {entries.length === 0 && filtered && <NoMatch onClear={() => filterTo("")} />}
              {entries.length === 0 && !filtered && (
                <Empty icon={ScrollText} title="Nothing is on record yet">
                  The first request, or the first change to the policy, starts the log.
                </Empty>
              )}
            </Panel>
          );
        }}
      </Loaded>
      {resource.more && (
        <Button className="self-center" busy={resource.loadingMore} onClick={resource.more}>
          Show older
        </Button>
      )}
      {open && <EntryDrawer entry={open} onClose={drawer.close} onFollow={filterTo} />}
    </Page>
  );
}
