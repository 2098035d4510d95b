import { Scale } from "lucide-react";
import type { DisputeList } from "@/lib/books/types";
import { AsOf } from "../books/as-of";
import { DisputeTable } from "../books/dispute-table";
import { ListTotal } from "../books/list-total";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { FilterCheckbox } from "../filters/filter-checkbox";
import { Pager } from "../filters/pager";
import { useDrawer, useQuery } from "../filters/use-query";
import { Panel } from "../ui/panel";
import { Empty, Loaded, LoadingPanel } from "../ui/states";

export function Disputes() {
  const [{ page, status }, change] = useQuery<"page" | "status">();
  const all = status === "all";
  const drawer = useDrawer("payment");
  const resource = useApi<DisputeList>(withQuery("/api/disputes", { page, status: all ? "all" : undefined }));
  return (
    <>
      <FilterCheckbox checked={all} onChange={(on) => change({ status: on ? "all" : "", page: "" })}>
        Show resolved ones too
      </FilterCheckbox>
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(list) => (
          <Panel
            flush
            description={<AsOf answer={list} />}
            title={<ListTotal list={list} noun={all ? "dispute" : "open dispute"} sum="disputed" />}
          >
            {list.count > 0 ? (
              <DisputeTable rows={list.disputes} onOpen={({ id }) => drawer.open(id)} />
            ) : (
              <Empty icon={Scale} title={all ? "No disputes" : "No dispute is open"}>
                One that a buyer opens shows here, with the day by which to respond.
              </Empty>
            )}
            <Pager list={list} onPage={(value) => change({ page: value })} />
          </Panel>
        )}
      </Loaded>
    </>
  );
}
