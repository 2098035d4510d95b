import { ChevronLeft, ChevronRight } from "lucide-react";
import type { Paged } from "@/lib/books/types";
import { IconButton } from "../ui/button";

export function Pager({
  list: { page, pages },
  onPage,
}: {
  list: Pick<Paged, "page" | "pages">;
  onPage(page: string): void;
}) {
  if (pages <= 1 && page === 1) return null;
  const turn = (to: number) => {
    onPage(to > 1 ? `${to}` : "");
    scrollTo({ top: 0 });
  };
  return (
    <nav
      aria-label="Pages of the list"
      className="flex items-center justify-end gap-1 border-t bg-subtle px-2 py-1.5 text-muted text-sm tabular-nums"
    >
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
  );
}
