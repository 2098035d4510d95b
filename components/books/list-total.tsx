import type { Paged } from "@/lib/books/types";
import { Totals } from "../ui/money";
import { countOf } from "./words";

/** How many rows match and what they come to, on every page together. `sum` says what was added. */
export function ListTotal({ list, noun, sum }: { list: Paged; noun: string; sum: string }) {
  return (
    <>
      {countOf(list.count, noun)}
      {list.totals.length > 0 && (
        <span className="font-normal text-muted">
          {" · "}
          <Totals amounts={list.totals} className="font-medium text-ink" /> {sum}
        </span>
      )}
    </>
  );
}
