"use client";

import { Link2, Plus } from "lucide-react";
import { useGate } from "@/components/books/use-gate";
import { Pager } from "@/components/filters/pager";
import { useDrawer, useQuery } from "@/components/filters/use-query";
import { JobButton } from "@/components/jobs/job-button";
import { LinkDrawer } from "@/components/links/link-drawer";
import { LinkTable } from "@/components/links/link-table";
import { NewLink } from "@/components/links/new-link";
import { useLinks } from "@/components/links/use-links";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { Empty, Loaded } from "@/components/ui/states";

export default function LinksPage() {
  const [, change] = useQuery<"page">();
  const drawer = useDrawer("link");
  const { resource, lacking } = useLinks();
  const { ask, dialog } = useGate();
  return (
    <Page
      title="Links"
      description="Get paid by a link or a QR code."
      narrow
      actions={
        <JobButton ask={ask} opens={NewLink} variant="primary" icon={Plus}>
          New link
        </JobButton>
      }
    >
      {lacking ? (
        <Notice title="Reusable links are off">{lacking}</Notice>
      ) : (
        <Panel
          flush
          title="Reusable links"
          description="A link for one buyer is in the history of Approvals."
        >
          <Loaded resource={resource}>
            {(list) => (
              <>
                {list.count > 0 ? (
                  <LinkTable rows={list.links} onOpen={({ id }) => drawer.open(id)} />
                ) : (
                  <Empty icon={Link2} title="None is open">
                    Make one for a class, a product or a market stall. Any number of buyers can pay it.
                  </Empty>
                )}
                <Pager list={list} onPage={(page) => change({ page })} />
              </>
            )}
          </Loaded>
        </Panel>
      )}
      {drawer.id && resource.data && (
        <LinkDrawer
          link={resource.data.links.find(({ id }) => id === drawer.id)}
          ask={ask}
          onClose={drawer.close}
        />
      )}
      {dialog}
    </Page>
  );
}
