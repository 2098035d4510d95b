import type { AsOf as Freshness } from "@/lib/books/types";
import { Ago } from "../ui/time";

/** When PayPal was last asked, and what the answer may lack. */
export function AsOf({ answer }: { answer: Freshness }) {
  return (
    <span className="block text-faint text-xs">
      As of <Ago at={answer.as_of} />
      {answer.notice && `. ${answer.notice}`}
    </span>
  );
}
