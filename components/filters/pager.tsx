import { ChevronLeft, ChevronRight } from "lucide-react";
import type { Paged } from "@/lib/books/types";
import { AsOf } from "../books/as-of";
import { IconButton } from "../ui/button";

/** The foot of a list: as of when, and the way to its other pages. */
export function Pager({ list, onPage }: { list: Paged; onPage(page: string): void }) {
  const { page, pages } = list;
  const turn = (to: number) => {
    onPage(to > 1 ? `${to}` : "");
    scrollTo({ top: 0 });
  };
  return (
    <div className="flex min-h-11 flex-wrap items-center justify-between gap-x-4 border-t bg-subtle py-1.5 pr-2 pl-4">
      <AsOf answer={list} />
      {(pages > 1 || page > 1) && (
        <nav aria-label="Pages" className="ml-auto flex items-center gap-1 text-muted text-sm tabular-nums">
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            disabled={page <= 1}
            onClick={() => turn(Math.min(page - 1, pages))}
          />
          Page {page} of {pages.toLocaleString("en-US")}
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={page >= pages}
            onClick={() => turn(page + 1)}
          />
        </nav>
      )}
    </div>
  );
}
